import { expect, test } from 'vitest'
import { countingKeys } from '../../src/commands/reduce.ts'
import { open } from '../../src/index.ts'
import { finished } from '../../src/math/work.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { BUILDS, expectNear, key, steps, take } from '../support/puppets.js'
import { FOOT, HAND, metresApart, placeOf } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const TOLERANCE = 0.003
const circling = (time) => [0.35 + 0.1 * Math.cos(3 * time), 1.3 + 0.1 * Math.sin(3 * time), 0.25]
const rising = (time) => [0.2, 1.1 + 0.05 * time, 0.3]
const one = (range, path = circling, fields = {}) => ({ ...take('One', HAND, range, path), ...fields })
const reduce = (fields) => ({ do: 'reduceTake', take: 'One', tolerance: TOLERANCE, ...fields })
const setOne = (settings) => ({ do: 'setLayer', layer: 'One', ...settings })
const layersOf = ({ document }) => document.clips[0].parts[0].layers
const keysOf = (project) => layersOf(project).flatMap(({ tracks = [] }) => tracks.flatMap(({ keys }) => keys))
const UNDER = [key(HAND, 0, { position: [0.5, 1.2, 0.1] }), key(HAND, 4, { position: [0.3, 1, 0.3] })]
const TIMES = steps(0, 4, 131)

/** Returns the farthest that a joint has been moved by the commands, at any of many times. */
function changeMadeBy(project, commands, joint = 'hand.L') {
  const pathOf = (player) =>
    TIMES.map((time) => {
      player.evaluate(time)
      return player.jointPosition(joint, [])
    })
  const before = pathOf(project.player())
  project.run(commands)
  return Math.max(...pathOf(project.player()).map((place, i) => metresApart(place, before[i])))
}

test.each([
  ['that eases in from rest and holds', [one([1, 2])]],
  ['over keys', [...UNDER, one([1, 2])]],
  ['over an imported clip', [one([0.5, 1.2])], { sway: true }],
  ['over hips that move', [take('Hips', 'hips', [0, 4], (time) => [0.05 * time, 0.9, 0]), one([1, 2])]],
  [
    'that lets go and takes hold again',
    [...UNDER, one([0.5, 1]), one([1, 1.5], rising), one([2.5, 3]), one([3.05, 3.15], rising)],
  ],
  ['that is cut', [...UNDER, one([1, 2], circling, { isCut: true }), one([2.5, 3], rising, { isCut: true })]],
  ['that is cut over its own hold', [key(FOOT, 4), one([0, 1]), one([2, 3], rising, { isCut: true })]],
  ['that is punched in', [...UNDER, one([1, 2], circling, { isPunched: true })]],
  ['at half weight', [one([0.5, 1]), one([2, 4], rising), setOne({ weight: 0.5 })]],
  ['with a long fade', [...UNDER, one([1, 2]), setOne({ fadeSeconds: 1.5, weight: 0.8 })]],
  [
    'that adds',
    [...UNDER, one([1, 2], (time) => [0, 0.05 * Math.sin(5 * time), 0], { blend: 'add' }), setOne({ weight: 0.7 })],
  ],
  [
    'under another take and offsets',
    [one([0, 3]), take('Two', HAND, [1, 2], rising), key(HAND, 1, { position: [0.3, 1.2, 0.3] })],
  ],
])('a take %s plays the same as keys', async (_, commands, options) => {
  const project = await editedPuppet(commands, options)
  const count = finished(countingKeys(project.document, { take: 'One' }, TOLERANCE, project.assets))
  const keysBefore = keysOf(project).length
  expect(changeMadeBy(project, [reduce()])).toBeLessThan(1.1 * TOLERANCE)
  expect(layersOf(project).map(({ name }) => name)).not.toContain('One')
  expect(keysOf(project).length - keysBefore).toBe(count)
  expect(count).toBeLessThan(30)
  await open('saved.bunraku', await project.export('bunraku'))
})

test('what lies under the keys still shows before and after them', async () => {
  const project = await editedPuppet([...UNDER, one([1, 2]), reduce()])
  project.run([{ do: 'setLayer', layer: 'Keys', isMuted: true }])
  const rest = placeOf(await editedPuppet([]), 'hand.L')
  for (const time of [0.7, 2.25, 4]) expectNear(placeOf(project, 'hand.L', time), rest, 1e-4)
  expectNear(placeOf(project, 'hand.L', 2), circling(2))
})

test('a muted take becomes muted keys, which play as it would have', async () => {
  const project = await editedPuppet([...UNDER, one([1, 2])])
  const commands = [setOne({ isMuted: true }), reduce(), { do: 'setLayer', layer: 'One keys', isMuted: false }]
  expect(changeMadeBy(project, commands)).toBeLessThan(1.1 * TOLERANCE)
  project.undo()
  project.run(commands.slice(0, 2))
  expect(layersOf(project)[1]).toMatchObject({ kind: 'keys', isMuted: true })
})

test('one control can be reduced, and the rest stay a take', async () => {
  const project = await editedPuppet([one([0, 2]), take('One', FOOT, [0, 2], (time) => [0.1, 0.2, 0.1 * time])])
  project.run([reduce({ control: FOOT })])
  const [left, keyed] = layersOf(project)
  expect(left.spans.map(({ control }) => control)).toEqual([HAND])
  expect(keyed.tracks.map(({ control, keys }) => [control, keys.length])).toEqual([[FOOT, 2]])
})

test('a take that fills a loop gains no seam', async () => {
  const project = await editedPuppet([
    one([0, 2], (time) => circling((time * Math.PI) / 3 + 1), { isCut: true }),
    reduce({ tolerance: 0.01 }),
  ])
  const at = (time) => placeOf(project, 'hand.L', time)
  expectNear(at(2), at(0))
  expect(metresApart(at(2 - 1 / 60), at(0)) / metresApart(at(0), at(1 / 60))).toBeCloseTo(1, 0)
})

test('a turn is judged by how far it moves what the joint carries, whatever the units of the file', async () => {
  const twisting = (time) => turnAbout([0.3, 1, 0.2], 40 * Math.sin(3 * time))
  const turned = await editedPuppet([take('One', 'chest', [0, 4], twisting, 'rotation')])
  const change = changeMadeBy(turned, [reduce()])
  expect(change).toBeLessThan(1.1 * TOLERANCE)
  expect(change).toBeGreaterThan(0.3 * TOLERANCE)
  const inCentimetres = (time) => circling(time).map((metres) => metres / 100)
  const moved = await editedPuppet(
    [take('One', 'joint:hand.L', [0, 4], inCentimetres)],
    BUILDS['centimetres with Z up'],
  )
  expect(changeMadeBy(moved, [reduce()])).toBeLessThan(1.1 * TOLERANCE)
})
