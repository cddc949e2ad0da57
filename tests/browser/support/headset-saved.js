import { strFromU8, unzipSync } from 'fflate'

/** The current clip's part as it would be saved, and a way to read its samples. */
export async function readSaved(page) {
  const base64 = await page.evaluate(async () => {
    const blob = new Blob([await window.bunraku.project.export('bunraku')])
    const reader = new FileReader()
    await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob))
    return reader.result.split(',')[1]
  })
  const files = unzipSync(new Uint8Array(Buffer.from(base64, 'base64')))
  const { clips, currentClip } = JSON.parse(strFromU8(files['project.json'])).document
  const { layers = [], unkeyed = [] } = clips.find(({ name }) => name === currentClip).parts[0] ?? {}
  return {
    layers,
    unkeyed: [...new Set(unkeyed.map(({ control }) => control))],
    keyed: [...new Set(layers.flatMap(({ tracks = [] }) => tracks.map(({ control }) => control)))],
    spans: layers.flatMap(({ spans = [] }) => spans),
    samples: (id) => [...new Float32Array(files[`samples/${id}.f32`].slice().buffer)],
  }
}
