import { readFile } from 'node:fs/promises'
import { Box3, Vector3 } from 'three'
import { loadInThree, validatorErrors } from '../../support/gltf-readers.js'
import { steps } from '../../support/puppets.js'
import { expect } from './studio.js'

export const RIGHT_HAND = 'rightArm.target'

/** In the exported file, as three plays it, the box stands on the table, rides in the hand, and stands somewhere else. */
export async function expectCarried(download, { actors: [{ chains }] }, { from, to }) {
  const glb = new Uint8Array(await readFile(await download.path()))
  expect(await validatorErrors(glb)).toEqual([])
  const { nodes, play, animations } = await loadInThree(glb)
  const wrist = chains.find(({ name }) => name === 'rightArm').joints[2]
  const [hand, box, table] = [wrist, 'Box', 'Table'].map((name) => nodes.find(({ userData }) => userData.name === name))
  const { name, duration } = animations.at(-1)
  const at = (time) => {
    play(name, time)
    const [bounds, under] = [box, table].map((object) => new Box3().setFromObject(object, true))
    const centre = bounds.getCenter(new Vector3())
    return { centre, inHand: hand.worldToLocal(centre.clone()), height: bounds.min.y - under.max.y }
  }
  for (const time of [0, from, duration]) expect(Math.abs(at(time).height), `at ${time} s`).toBeLessThan(0.002)
  expect(at(0).centre.distanceTo(at(from).centre)).toBeLessThan(0.002)
  expect(at(0).centre.distanceTo(at(duration).centre)).toBeGreaterThan(0.05)
  const carried = steps(from, to, 30).map(at)
  expect(Math.max(...carried.map(({ height }) => height))).toBeGreaterThan(0.05)
  for (const { inHand } of carried) expect(inHand.distanceTo(carried[0].inHand)).toBeLessThan(0.004)
}
