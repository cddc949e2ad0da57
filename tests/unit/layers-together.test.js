import { expect, test, vi } from 'vitest'
import { editedPuppet } from '../support/edited-puppet.js'
import { degreesApart, expectNear, key, plus, steps, take } from '../support/puppets.js'
import { FOOT, HAND, placeOf, puppetWith } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const circling = (time) => [0.35 + 0.1 * Math.cos(3 * time), 1.3 + 0.1 * Math.sin(3 * time), 0.25]
const REDUCE = { do: 'reduceTake', take: 'One', tolerance: 0.0005 }
const UNDER = [0, 1, 2, 3, 4].map((time) => key(HAND, time, { position: [0.4, 1.1 + 0.2 * (time % 2), 0.2] }))
const PLACE = [0.3, 1.2, 0.3]

test.each([
  ['after it has faded out over keys', UNDER, [0.5, 1], 4],
  ['before it fades in over keys', UNDER, [2.5, 3], 0],
  ['before it begins and then holds', UNDER, [3, 4], 0],
  ['after it has faded out over a take', [take('Under', HAND, [0, 4], (time) => circling(-time))], [0.5, 1], 4],
  ['after it has faded out over an imported clip', [], [0.2, 0.5], 2, { sway: true }],
])('a key set on a reduced take %s does what it would on the take', async (_, under, range, time, options) => {
  const [recorded, keyed] = [[...under, take('One', HAND, range, circling)], key(HAND, time, { position: PLACE })]
  const asTake = await editedPuppet([...recorded, keyed], options)
  const asKeys = await editedPuppet([...recorded, REDUCE, keyed], options)
  expectNear(placeOf(asKeys, 'hand.L', time), PLACE, 1e-4)
  for (const at of steps(0, 4, 16)) expectNear(placeOf(asKeys, 'hand.L', at), placeOf(asTake, 'hand.L', at), 0.002)
})

test('keying the moves of a hand and its elbow over an imported clip leaves the hand turned as it was', async () => {
  const rotation = turnAbout([1, 0.4, 0], 40)
  const project = await editedPuppet(
    [
      { do: 'move', control: HAND, time: 0.5, position: PLACE, rotation },
      { do: 'move', control: 'leftArm.angle', time: 0.5, value: 50 },
    ],
    { sway: true },
  )
  project.run([{ do: 'keyMoves', time: 0.5 }])
  expect(degreesApart(project.pose(0.5).controls[HAND].rotation, rotation)).toBeLessThan(0.01)
})

test("the animator's keys outlive an unlock, even when the locks' layer is merged into them", async () => {
  const rest = (await editedPuppet([])).pose(0).controls[FOOT].position
  const project = await editedPuppet([
    take('One', HAND, [0, 2], circling),
    take('One', FOOT, [0, 2], (time) => plus(rest, [0, 0, 0.02 * time])),
    { do: 'lockFeet' },
    key(HAND, 1, { position: PLACE }),
  ])
  expect(project.document.clips[0].parts[0].layers.map(({ name }) => name)).toEqual(['One', 'Offsets', 'Foot lock'])
  project.run([{ do: 'mergeLayer', layer: 'Foot lock' }, { do: 'unlockFeet' }])
  expectNear(placeOf(project, 'hand.L', 1), PLACE, 1e-4)
})

test('a take that is cleaned up stores only its times and raw samples', async () => {
  const project = await editedPuppet([])
  const added = vi.spyOn(project.assets, 'addSamples')
  const performed = take('One', HAND, [0, 2], circling)
  project.run([{ ...performed, raw: performed.samples }])
  const [{ times, tracks }] = project.document.clips[0].parts[0].layers[0].spans
  expect(added.mock.results.map(({ value }) => value).sort()).toEqual([times, tracks[0].raw].sort())
})

test('a quick move that a seam cuts through is not taken for a twitch', async () => {
  const times = Array.from({ length: 73 }, (_, i) => i / 72)
  const placeAt = (time) => [0.3 + 0.025 * Math.max((time - 0.93) / 0.07, 0) ** 2, 1.2, 0.3]
  const samples = { position: times.flatMap(placeAt) }
  const project = await puppetWith([
    { do: 'record', take: 'Lap', lapOf: 'Take', endsWith: 'cut', control: HAND, times, samples, raw: samples },
  ])
  expectNear(project.pose(1).controls[HAND].position, placeAt(1), 0.004)
})

test('a take is given in scene space, wherever the root goes, and so are its offsets', async () => {
  const times = steps(0, 1, 10)
  const project = await puppetWith([
    key('root', 0, { position: [0.05, 0, 0], rotation: turnAbout([0, 1, 0], 20) }),
    key('root', 1, { position: [0.1, 0, 0.1], rotation: turnAbout([0, 1, 0], 50) }),
  ])
  const turn = turnAbout([1, 0, 0], 25)
  const samples = { position: times.flatMap(circling), rotation: times.flatMap(() => turn) }
  const offsets = { position: times.flatMap(() => [0.02, 0, 0]), rotation: samples.rotation }
  project.run([{ do: 'record', take: 'One', control: HAND, times, samples }])
  expectNear(project.pose(0.7).controls[HAND].position, circling(0.7), 1e-5)
  project.run([{ do: 'record', take: 'Two', control: HAND, times, samples: offsets, blend: 'add' }])
  const { position, rotation } = project.pose(0.7).controls[HAND]
  expectNear(position, plus(circling(0.7), [0.02, 0, 0]), 1e-5)
  expect(degreesApart(rotation, turnAbout([1, 0, 0], 50))).toBeLessThan(0.1)
})
