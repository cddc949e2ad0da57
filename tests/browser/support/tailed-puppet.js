import { strFromU8, unzipSync } from 'fflate'
import { puppetFile } from '../../support/puppets.js'
import { human } from '../../support/skeletons.js'

export const TAIL = ['tail0', 'tail1', 'tail2', 'tail3', 'tail4']
export const ADD_TAIL = { do: 'addChain', name: 'Tail', type: 'long', first: TAIL[0], last: TAIL[4] }
export const ADD_BOX = { do: 'addProp', name: 'Box', shape: 'box', size: [0.2, 0.2, 0.2], position: [-0.7, 0.7, 0.2] }
export const PULL_TAIL = TAIL.map((joint) => ({ do: 'setJoint', joint, ik: true }))

/** Opens a plain puppet with a tail that stands out to its left, clear of every other handle, and is in no chain. */
export async function openTailedPuppet(page) {
  const tail = TAIL.map((name, i) => ({ name, parent: TAIL[i - 1] ?? 'hips', at: [0.3 + 0.15 * i, 0.75, -0.1] }))
  const glb = puppetFile({ figure: [...human({ fingers: 0 }), ...tail] }).glb()
  await page.evaluate(async (bytes) => {
    await window.bunraku.open('puppet.glb', bytes)
    const { project } = window.bunraku
    const tails = project.inspect().actors[0].chains.filter(({ type }) => type === 'long')
    if (tails.length > 0) project.run(tails.map(({ name }) => ({ do: 'removeChain', name })))
  }, glb)
}

/** The first key of each channel of an actor's root, as it would be saved. */
export async function rootKeysOf(page, actor) {
  const bytes = await page.evaluate(async () => [...(await window.bunraku.project.export('bunraku'))])
  const { clips, currentClip } = JSON.parse(strFromU8(unzipSync(new Uint8Array(bytes))['project.json'])).document
  const { layers } = clips.find(({ name }) => name === currentClip).parts.find((part) => part.actor === actor)
  return Object.fromEntries(layers[0].tracks.map(({ channel, keys }) => [channel, keys[0].value]))
}
