import { describe, expect, test } from 'vitest'
import { emptyLayer, lengthOf } from '../../src/document/motion-layer.ts'
import { MOTION_PRESETS } from '../../src/editor/motion-presets.ts'
import {
  BUILDS,
  degreesApart,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  limbIn,
  openPuppet,
  plus,
  quaternion,
  remember,
  steps,
  vector,
} from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const HAND = 'rightArm.target'
const AIM = [-0.25, 1.3, 0.35]
const link = (layer, time = 0) => ({ do: 'linkLayer', layer, time })
const level = (value) => [{ time: 0, value }]
const layerOn = (bone, fields) => ({ ...emptyLayer('Test', bone), ...fields })
const lift = (metres, fields) => layerOn(HAND, { translation: { y: level(metres) }, ...fields })
const handAt = (project, time) => project.pose(time).joints['hand.R'].position

async function aiming(options) {
  const project = await openPuppet(options)
  project.run([key(HAND, 0, { position: AIM })])
  return project
}

describe.each(['a T-pose', 'an A-pose with soft elbows', 'centimetres with Z up', 'knock knees'])('on %s', (build) => {
  test.each(MOTION_PRESETS)('$name shows, leaves the feet planted, and ends at rest', async (layer) => {
    const project = await aiming(BUILDS[build])
    const rest = project.pose(0)
    project.run([link(layer, 1)])
    let mostDegrees = 0
    for (const time of steps(1, 1 + lengthOf(layer), 40)) {
      const { joints } = project.pose(time)
      for (const foot of ['foot.L', 'foot.R']) {
        expectNear(joints[foot].position, rest.joints[foot].position, 0.001)
        expect(degreesApart(joints[foot].rotation, rest.joints[foot].rotation)).toBeLessThan(0.01)
      }
      const turns = Object.keys(joints).map((name) => degreesApart(joints[name].rotation, rest.joints[name].rotation))
      mostDegrees = Math.max(mostDegrees, ...turns)
    }
    expect(mostDegrees).toBeGreaterThan(2)
    for (const time of [0.5, 1, 1 + lengthOf(layer)]) expectSamePose(project.pose(time), rest, 1e-4)
  })
})

test('a later layer takes over across its own blend time, and one on another bone does not', async () => {
  const project = await aiming()
  project.run([link(lift(-0.1, { blendTime: 0.4 }), 1), link(lift(0.1)), link(layerOn('head'), 0.2)])
  const heights = [0.5, 1, 1.2, 1.4, 9].map((time) => handAt(project, time)[1] - AIM[1])
  for (const [i, wanted] of [0.1, 0.1, 0, -0.1, -0.1].entries()) expect(heights[i]).toBeCloseTo(wanted, 5)
})

test('taking over in the middle of a blend makes no jump', async () => {
  const project = await aiming()
  project.run([0.1, -0.1, 0.05].map((metres, i) => link(lift(metres, { blendTime: 0.3 }), i * 0.1)))
  const heights = steps(0, 0.6, 300).map((time) => handAt(project, time)[1])
  expect(Math.max(...heights.slice(1).map((height, i) => Math.abs(height - heights[i])))).toBeLessThan(0.002)
})

test('scale and play rate apply, in the axes of an actor that is turned', async () => {
  const project = await aiming()
  const turn = turnAbout([0, 1, 0], 90)
  project.run([key('root', 0, { rotation: turn })])
  const before = handAt(project, 0)
  const z = [...level(0).map((first) => ({ ...first, tween: 'linear' })), { time: 1, value: -0.05 }]
  project.run([link(layerOn(HAND, { translation: { z }, translationScale: [1, 1, 2], playRate: 2 }))])
  expectNear(handAt(project, 0.25), plus(before, [-0.05, 0, 0]), 1e-5)
})

test('on a chain in FK, a layer turns the joint itself and carries what is below', async () => {
  const project = await aiming()
  project.run([{ do: 'solveMode', chain: 'rightArm', mode: 'fk', time: 0 }])
  const before = project.pose(1)
  const turn = turnAbout([1, 0, 0], 30)
  project.run([link(layerOn('forearm.R', { rotation: { x: level(30) } }))])
  const { middle, end } = limbIn(before, jointsOf(project, 'rightArm'))
  const wrist = end.clone().sub(middle).applyQuaternion(quaternion(turn)).add(middle)
  expectNear(handAt(project, 1), wrist, 1e-5)

  project.run([link(layerOn(HAND, { rotation: { x: level(15) } }))])
  const { joints } = project.pose(1)
  expectNear(joints['hand.R'].position, wrist, 1e-5)
  expect(degreesApart(joints['hand.R'].rotation, before.joints['hand.R'].rotation)).toBeCloseTo(45, 2)
})

test('on the trunk, a layer carries a free hand and leaves a keyed one', async () => {
  const project = await aiming()
  const before = project.pose(0).joints
  project.run([link(layerOn('hips', { translation: { y: level(-0.1) } }))])
  const { joints } = project.pose(0)
  expectNear(joints['hand.L'].position, plus(before['hand.L'].position, [0, -0.1, 0]), 1e-5)
  for (const name of ['hand.R', 'foot.L', 'foot.R']) expectNear(joints[name].position, before[name].position, 1e-5)
})

test("a player's layer adds to a hold, and leaves the project alone", async () => {
  const project = await aiming()
  const expectUnchanged = remember(project, [0, 2])
  const [player, held] = [project.player(), plus(AIM, [0.05, -0.1, 0])]
  const handOf = (time) => {
    player.evaluate(time)
    return vector(player.jointPosition('hand.R', []))
  }
  player.hold(HAND, held)
  player.linkLayer(lift(0.1), 1)
  expectNear(handOf(0.5), held, 1e-5)
  for (const time of [2, 2, 3]) expectNear(handOf(time), plus(held, [0, 0.1, 0]), 1e-5)
  player.release(HAND)
  expectNear(handOf(2), plus(AIM, [0, 0.1, 0]), 1e-5)
  expect(() => player.linkLayer(layerOn('wing'), 0)).toThrow(/"wing", which this character lacks/)
  expectUnchanged()
})

test('a link can be moved past another, replaced and removed', async () => {
  const project = await aiming()
  project.run([link(lift(0.1), 1), link(lift(-0.1), 2), { do: 'setLink', index: 0, time: 3 }])
  project.run([{ do: 'setLink', index: 1, layer: lift(0.05) }])
  const heights = () => [1.5, 2.5, 3.5].map((time) => Math.round((handAt(project, time)[1] - AIM[1]) * 1000) + 0)
  expect(heights()).toEqual([0, -100, 50])
  project.run([{ do: 'unlinkLayer', index: 0 }])
  expect(heights()).toEqual([0, 0, 50])
  expect(() => project.run([{ do: 'setLink', index: 1, time: 0 }])).toThrow(/the clip links 1/)
})
