import { expect, test } from 'vitest'
import { CURVES, keysOf, motionLayerField } from '../../src/document/motion-layer.ts'
import { spansOf } from '../../src/document/queries.ts'
import { gestureLayer } from '../../src/editor/motion-gesture.ts'
import { openFile } from '../../src/project/open.ts'
import { degreesApart, expectNear, key, puppetFile, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const HAND = 'leftArm.target'
const TIMES = steps(2, 3.5, 135)
const wave = (time) => Math.sin(5 * (time - 2))
const handPath = (time) => [0.3 + 0.05 * wave(time), 1.2 + 0.04 * (time - 2) ** 2, 0.25]
const swing = (axis, degrees) => (time) => [...turnAbout(axis, degrees * wave(time))]

/** Records, makes the gesture, and plays it in another clip in which the control stays at its first sample. */
async function replay(control, paths, setup = []) {
  const project = await openFile('puppet.glb', puppetFile().glb())
  const record = (times) => {
    const samples = Object.fromEntries(Object.entries(paths).map(([channel, at]) => [channel, times.flatMap(at)]))
    return { do: 'record', take: 'Take', control, times, samples, isStored: true }
  }
  project.run([...setup, record(TIMES)])
  const performed = TIMES.map((time) => project.pose(time).joints)
  const [span] = project.document.clips[0].parts.flatMap(spansOf)
  const layer = gestureLayer(project, project.document.actors[0], span, 'Gesture')
  project.run([{ do: 'newClip', name: 'Replay' }, ...setup, record([2]), { do: 'linkLayer', layer, time: 2 }])
  const expectSame = (joint, { degrees = 1 } = {}) => {
    for (const [i, time] of TIMES.entries()) {
      const { position, rotation } = project.pose(time).joints[joint]
      expectNear(position, performed[i][joint].position, 0.002)
      expect(degreesApart(rotation, performed[i][joint].rotation)).toBeLessThan(degrees)
    }
  }
  return { layer, expectSame, keyCounts: CURVES.map((curve) => keysOf(layer, curve).length) }
}

test('a hand replays within the tolerance from few keys, on an actor that is turned', async () => {
  const turned = [key('root', 0, { position: [1, 0, 2], rotation: turnAbout([0, 1, 0], 70) })]
  const rotation = (time) => [...turnAbout([1, 2, 0.5], 20 + 35 * wave(time))]
  const { layer, expectSame, keyCounts } = await replay(HAND, { position: handPath, rotation }, turned)
  expectSame('hand.L')
  expect(motionLayerField.parse(layer)).toEqual(layer)
  expect(layer.bone).toBe(HAND)
  expect(layer.translation.x[0]).toEqual({ time: 0, value: 0 })
  expect(keyCounts[2]).toBe(0)
  expect(Math.max(...keyCounts)).toBeLessThan(20)
})

test('a hand that was only moved gets no turn', async () => {
  const { layer, expectSame } = await replay(HAND, { position: handPath })
  expect(layer.rotation).toEqual({})
  expectSame('hand.L', { degrees: 2 })
})

test.each([[[0, 1, 0]], [[0, 0, 1]]])('more than a half turn about %j makes no jump', async (axis) => {
  const rotation = (time) => [...turnAbout(axis, 190 * (time - 2))]
  const { expectSame, keyCounts } = await replay(HAND, { position: () => handPath(2), rotation })
  expectSame('hand.L')
  expect(keyCounts.filter(Boolean)).toHaveLength(1)
})

test.each([
  ['head', 'head', 'head', { rotation: swing([1, 0.3, 0], 20) }],
  ['chest', 'chest', 'chest', { rotation: swing([0, 1, 0.4], 15) }],
  ['hips', 'hips', 'hips', { position: (time) => [0.03 * wave(time), 0.85 - 0.05 * (time - 2), 0] }],
  ['joint:forearm.R', 'forearm.R', 'forearm.R', { rotation: swing([0, 1, 0], 40) }],
])('%s replays', async (control, bone, joint, paths) => {
  const setup = [{ do: 'solveMode', chain: 'rightArm', mode: 'fk', time: 0 }]
  const { layer, expectSame } = await replay(control, paths, setup)
  expect(layer.bone).toBe(bone)
  expectSame(joint)
})
