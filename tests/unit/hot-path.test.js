// The sums that a frame spells out, and what it keeps between frames, each beside a plain way to the same answer.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { KeyCurve, sampleKeys } from '../../src/curves/key-curve.ts'
import { BaseSampler } from '../../src/evaluate/base-sampler.ts'
import { turnBetweenAxes } from '../../src/math/geometry.ts'
import { carryShape, LimbShape, measureLimb } from '../../src/rig/limb-shape.ts'
import { gridPoint, holds, lineThrough, MIRRORED, pointsOf } from '../support/bare-poses.js'
import { expectNear, quaternion, vector } from '../support/puppets.js'
import { expectSameTurn } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const turned = (point, turn) => vector(point).applyQuaternion(quaternion(turn)).toArray()

test.each([0, 30, 174, 175, 179.999, 180, 181])('two pairs of axes that are %s° apart give that turn', (degrees) => {
  const from = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((axis) => turned(axis, turnAbout([1, 2, 3], 50)))
  for (const axis of [...from, [0, 0, 1], [-2, 1, 1]]) {
    const wanted = turnAbout(axis, degrees)
    const found = turnBetweenAxes([0, 0, 0, 1], ...from, ...from.map((each) => turned(each, wanted)))
    expectSameTurn(quaternion(found).normalize().toArray(), wanted)
  }
})

const ARMATURES = { plain: {}, large: { scale: [3, 3, 3] }, mirrored: MIRRORED, uneven: { scale: [1.3, 1, 0.7] } }

test.each(Object.entries(ARMATURES))(
  'a limb that is carried in a %s armature is as if measured afresh',
  (_, options) => {
    holds(40, fc.array(gridPoint, { minLength: 4, maxLength: 4 }), (points) => {
      const { pose, joints } = lineThrough(points, options)
      const [clavicle, upper, lower, end] = joints
      const limb = { upper, lower, end, hingeInUpper: [0.48, 0.6, 0.64] }
      const shape = measureLimb(limb, pose, new LimbShape())
      pose.turnBy(clavicle, turnAbout([1, -2, 1], 25))
      carryShape(limb, pose, shape)
      const [root, tip] = pointsOf(pose, [upper, end])
      expectNear(shape.root, root)
      expectNear(shape.end, tip)
      const fresh = measureLimb(limb, pose, new LimbShape())
      for (const name of ['axis', 'upperDirection', 'lowerDirection', 'planeNormal', 'bend']) {
        expect(shape[name].every(Number.isFinite), name).toBe(true)
        // A bone of no length has no direction to carry.
        if (Math.min(fresh.upperLength, fresh.lowerLength, fresh.span) > 1e-6)
          expectNear(shape[name], fresh[name], 1e-5)
      }
    })
  },
)

test('a curve gives the same values in whatever order it is asked', () => {
  const keys = [
    { time: 0.5, value: [1, 0, 0], tween: 'linear' },
    { time: 1, value: [3, 0, 1], tween: 'step' },
    { time: 2, value: [0, 4, 0], tween: 'smooth' },
    { time: 3, value: [0, 8, 0], tween: 'smooth' },
  ]
  const known = [
    [-1, [1, 0, 0]],
    [0.75, [2, 0, 0.5]],
    [1 - 1e-7, [3, 0, 1]],
    [2 - 1e-5, [3, 0, 1]],
    [2 - 1e-7, [0, 4, 0]],
    [2.25, [0, 4.625, 0]],
    [3, [0, 8, 0]],
    [9, [0, 8, 0]],
  ]
  holds(50, fc.array(fc.constantFrom(...known), { minLength: 8 }), (asked) => {
    const [curve, value] = [new KeyCurve(keys), []]
    for (const [time, wanted] of asked) {
      curve.sample(time, value)
      expectNear(value, wanted)
      sampleKeys(keys.slice(0, 1), time, value)
      expectNear(value, keys[0].value)
      sampleKeys(keys, time, value)
      expectNear(value, wanted)
    }
  })
})

test.each([1, 100])("a clip's rotations %s° apart follow the arc, whatever their signs and lengths", (degrees) => {
  const [from, to] = [40, 40 + degrees].map((angle) => turnAbout([1, 2, 3], angle))
  const times = Float32Array.of(1, 2)
  const tracks = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [2, 2],
    [0.5, -3],
  ].map(([first, second], node) => {
    const values = Float32Array.of(...from.map((part) => part * first), ...to.map((part) => part * second))
    return { node, part: 'rotation', width: 4, interpolation: 'linear', times, values }
  })
  const [sampler, locals] = [new BaseSampler(tracks), new Float64Array(10 * tracks.length)]
  for (const time of [1.25, 0, 2, 1 + 1e-7, 1.5, 3]) {
    sampler.sample(time, locals)
    for (const { node } of tracks) {
      const turn = [...locals.subarray(10 * node + 3, 10 * node + 7)]
      expect(Math.hypot(...turn)).toBeCloseTo(1, 9)
      expectSameTurn(turn, turnAbout([1, 2, 3], 40 + degrees * Math.min(Math.max(time - 1, 0), 1)))
    }
  }
})

test('a rotation of all zeros in a clip is no turn', () => {
  const [times, values, locals] = [Float32Array.of(0, 1), new Float32Array(8), new Float64Array(10)]
  new BaseSampler([{ node: 0, part: 'rotation', width: 4, interpolation: 'linear', times, values }]).sample(0.5, locals)
  expect([...locals.subarray(3, 7)]).toEqual([0, 0, 0, 1])
})
