// Paths, onion skins and springs, for the mouse and the hand alike. `carry` drags from one place in the scene to another.
import { expect } from './studio.js'
import { TAIL } from './tailed-puppet.js'

export const PATHS = 'a key is dragged on its path, a take is pushed, and a tail gets a spring'
const HAND = 'leftArm.target'
const lifted = ([x, y, z]) => [x, y + 0.15, z]
const apart = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]))

export async function pathScene(ui, carry) {
  const handAt = async (time) => (await ui.poseAt(time)).controls[HAND].position
  const undo = () => ui.page.evaluate(() => window.bunraku.project.undo())
  const places = [
    [0.25, 0.95, 0.3],
    [0.85, 1.1, 0.3],
    [0.85, 1.7, 0.3],
  ]
  await ui.run(...places.map((position, time) => ({ do: 'key', control: HAND, time, position })))
  await ui.touch(HAND)
  await ui.open('Keys', 'Paths')
  await ui.press('showPath', 'showOnion')
  await carry(places[1], lifted(places[1]))
  expect(apart(await handAt(1), lifted(places[1]))).toBeLessThan(0.04)
  expect(apart(await handAt(2), places[2])).toBeLessThan(1e-6)
  await undo()
  expect(apart(await handAt(1), places[1])).toBeLessThan(1e-6)

  await ui.run({ do: 'record', take: 'Reach', control: HAND, times: [0, 1, 2], samples: { position: places.flat() } })
  const taken = await handAt(1.5)
  await carry(taken, taken.with(0, taken[0] + 0.15))
  expect((await handAt(1.5))[0]).toBeGreaterThan(taken[0] + 0.1)
  expect(apart(await handAt(1), places[1])).toBeLessThan(1e-6)
  // The headset's tests share a page, and these switches would outlast this one.
  await ui.press('showOnion', 'showPath')

  await ui.run({ do: 'addChain', name: 'tail', type: 'long', first: TAIL[0], last: TAIL[4] })
  await ui.run(...[0, 0.5].map((z) => ({ do: 'key', control: 'root', time: z, position: [0, 0, z] })))
  const tipAt = async () => (await ui.poseAt(0.15)).joints[TAIL[4]].position
  const stiff = await tipAt()
  await ui.open('Rig', 'Springs')
  await ui.press('springTail')
  expect((await tipAt())[2]).toBeLessThan(stiff[2] - 0.01)
  await ui.press('removeSpring')
  expect(await tipAt()).toEqual(stiff)
}
