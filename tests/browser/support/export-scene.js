import { readFile } from 'node:fs/promises'
import { unpackGlb } from '../../support/gltf-files.js'
import { validatorErrors } from '../../support/gltf-readers.js'
import { puppetFile } from '../../support/puppets.js'
import { expect } from './studio.js'

/** For a driver of the mouse or of a hand. */
export async function exportAndCancel({ page, open, press, untilGone }) {
  await page.evaluate(
    async (bytes) => {
      await window.bunraku.open('puppet.glb', Uint8Array.from(bytes))
      window.bunraku.project.run([
        { do: 'newClip', name: 'Hours' },
        { do: 'key', control: 'root', time: 0, position: [0, 0, 0] },
        { do: 'key', control: 'root', time: 20_000, position: [1, 0, 0] },
        { do: 'useClip', name: 'Sway' },
      ])
    },
    [...puppetFile({ sway: true }).glb()],
  )
  const names = []
  page.on('download', (download) => names.push(download.suggestedFilename()))
  const exported = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), press('exportFile')])
    return new Uint8Array(await readFile(await download.path()))
  }

  // The page answers while the long clip is being written.
  await open('Export', 'File')
  await press('exportFile', 'cancelTask')
  await untilGone('cancelTask')

  await open('Export', 'Clips')
  await press('exportClips current')
  await open('Export', 'File')
  await press('exportContents animation', 'exportTravel inPlace')
  const glb = await exported()
  expect(await validatorErrors(glb)).toEqual([])
  const { json } = unpackGlb(glb)
  expect([json.meshes, json.animations.map(({ name }) => name)]).toEqual([undefined, ['Sway']])
  await press('exportFormat bvh')
  expect(new TextDecoder().decode(await exported())).toContain('Frames: 121')
  expect(names).toEqual(['puppet Sway.glb', 'puppet Sway.bvh'])
}
