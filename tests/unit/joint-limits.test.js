import fc from 'fast-check'
import { Quaternion } from 'three'
import { describe, expect, test } from 'vitest'
import { LimitedJoint } from '../../src/rig/joint-limit.ts'
import { limbOf } from '../../src/rig/limb.ts'
import { LimbShape, measureLimb } from '../../src/rig/limb-shape.ts'
import { defaultLimit, humanLimits } from '../../src/rig/limit-presets.ts'
import { reachWithinLimits } from '../../src/rig/limited-reach.ts'
import { LongChain } from '../../src/rig/long-chain.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { solveTwoBone } from '../../src/rig/two-bone.ts'
import {
  bonesOf,
  degreesBetween,
  farthest,
  gridPoint,
  holds,
  kinksOf,
  lineThrough,
  MIRRORED,
  pointsOf,
  poseOf,
  sweep,
  vector,
} from '../support/bare-poses.js'
import { ADDITIONS, human, posed, turnAbout, withArmsLowered } from '../support/skeletons.js'

const [X, Y, Z] = [0, 1, 2].map((axis) => [0, 0, 0].with(axis, 1))
const upright = (count) => sweep(0, 1.2, count - 1).map((y) => [0, y, 0])
const hinge = (minDegrees, maxDegrees) => ({ kind: 'hinge', axis: X, minDegrees, maxDegrees })
const cone = (axis, swingDegrees, twist) => ({
  kind: 'cone',
  axis,
  swingDegrees,
  minDegrees: -twist,
  maxDegrees: twist,
})
const rotationOf = (pose, joint) => new Quaternion(...pose.rotationOf(joint, [0, 0, 0, 1]))

describe.each([
  ['a plain rig', {}],
  ['a mirrored rig', { seed: 3, ...MIRRORED }],
])('on %s', (_, options) => {
  /** Turns a joint whose bone points up, and expects the limit to leave it turned by `wanted`. */
  function expectClamp(limit, turn, wanted) {
    const { pose, joints } = lineThrough(upright(3), options)
    const limited = new LimitedJoint({ joint: joints[1], ...limit }, pose)
    const rest = rotationOf(pose, joints[1])
    pose.turnBy(joints[1], turn)
    const before = pose.locals.slice()
    expect(limited.apply(pose)).toBe(wanted !== turn)
    if (wanted === turn) expect(pose.locals).toEqual(before)
    expect(rotationOf(pose, joints[1]).angleTo(rest.premultiply(new Quaternion(...wanted)))).toBeLessThan(1e-6)
  }
  const expectKept = (limit, turn) => expectClamp(limit, turn, turn)

  test('a hinge turns about its axis alone, within its range', () => {
    expectKept(hinge(-10, 90), turnAbout(X, 60))
    expectClamp(hinge(-10, 90), turnAbout(X, 120), turnAbout(X, 90))
    expectClamp(hinge(-10, 90), turnAbout(X, -40), turnAbout(X, -10))
    expectClamp(hinge(-10, 90), turnAbout(Z, 30), turnAbout(X, 0))
  })

  test('a cone holds swing about its own axis, and twist', () => {
    const leaning = cone([0, Math.SQRT1_2, Math.SQRT1_2], 50, 20)
    expectKept(leaning, turnAbout(X, 90))
    expectClamp(leaning, turnAbout(X, 120), turnAbout(X, 95))
    expectClamp(leaning, turnAbout(X, -30), turnAbout(X, -5))
    expectClamp(leaning, turnAbout(Y, 70), turnAbout(Y, 20))
  })

  test('limits near 180° hold, with no flip', () => {
    expectKept(hinge(0, 179), turnAbout(X, 178))
    expectKept(hinge(0, 200), turnAbout(X, 190))
    for (const degrees of [179.5, 180, 181, 230]) expectClamp(hinge(0, 179), turnAbout(X, degrees), turnAbout(X, 179))
    expectClamp(cone(Y, 178, 10), turnAbout(Z, 179.5), turnAbout(Z, 178))
    expectClamp(cone(Y, 10, 178), turnAbout(Y, -179.5), turnAbout(Y, -178))
  })

  test('a limit goes with the parent', () => {
    const { pose, joints } = lineThrough(upright(3), options)
    const limited = new LimitedJoint({ joint: joints[1], ...hinge(0, 10) }, pose)
    const turn = turnAbout([1, 2, 3], 100)
    pose.turnBy(joints[0], turn)
    expect(limited.apply(pose)).toBe(false)
    expect(new Quaternion(...limited.frameIn(pose, [])).angleTo(new Quaternion(...turn))).toBeLessThan(1e-6)
    expect(degreesBetween(vector(limited.boneAtRest), vector(Y))).toBeLessThan(1e-4)
  })

  test('a limit holds a node that has no parent, under a turned placement', () => {
    const { skeleton } = lineThrough(upright(3), options).pose
    const pose = new PoseBuffer(skeleton, { position: [0, 0, 0], rotation: turnAbout([1, 2, 3], 70), scale: 2 })
    const [limited, rest] = [new LimitedJoint({ joint: 0, ...hinge(0, 30) }, pose), rotationOf(pose, 0)]
    pose.turnBy(0, turnAbout(X, 80))
    limited.apply(pose)
    expect(rotationOf(pose, 0).angleTo(rest.premultiply(new Quaternion(...turnAbout(X, 30))))).toBeLessThan(1e-6)
  })
})

describe('a rope with limits', () => {
  function solver(limit) {
    const { pose, joints } = lineThrough(upright(12))
    const chain = new LongChain(joints, pose)
    const limits = joints.map((joint) => new LimitedJoint({ joint, ...limit }, pose))
    return (target) => {
      pose.reset()
      chain.solve(target, pose, [0, 0, 0])
      reachWithinLimits(joints, limits, target, pose)
      return pointsOf(pose, joints)
    }
  }

  test('reaches what its cones allow, smoothly', () => {
    const targets = sweep(0, 2 * Math.PI, 200).map((at) => [0.75 * Math.cos(at), 0.55, 0.75 * Math.sin(at)])
    const path = targets.map(solver(cone(Y, 16, 10)))
    for (const [i, points] of path.entries()) {
      expect(points.at(-1).distanceTo(vector(targets[i]))).toBeLessThan(1e-3)
      expect(Math.max(...kinksOf(points))).toBeLessThan(16.001)
      if (i) expect(farthest(points, path[i - 1]) / points.at(-1).distanceTo(path[i - 1].at(-1))).toBeLessThan(4)
    }
  })

  test('comes as near as its hinges allow', () => {
    const tip = solver(hinge(-30, 30))([0.2, 0.7, 0.6]).at(-1)
    expect(tip.distanceTo(vector([0, 0.7, 0.6]))).toBeLessThan(1e-3)
  })
})

test('any chain ends within its default limits, with its lengths', () => {
  const kind = fc.constantFrom('hinge', 'cone')
  holds(200, fc.array(gridPoint, { minLength: 2, maxLength: 6 }), gridPoint, kind, (restPoints, target, kind) => {
    const { pose, joints } = lineThrough(restPoints)
    const lengths = bonesOf(pointsOf(pose, joints)).map((bone) => bone.length())
    const limits = joints.map((joint) => new LimitedJoint(defaultLimit(kind, joint, pose), pose))
    expect(limits.filter((limit) => limit.apply(pose))).toEqual([])
    new LongChain(joints, pose).solve(target, pose, [0, 0, 0])
    reachWithinLimits(joints, limits, target, pose)
    expect(limits.filter((limit) => limit.apply(pose))).toEqual([])
    for (const [i, bone] of bonesOf(pointsOf(pose, joints)).entries()) expect(bone.length()).toBeCloseTo(lengths[i], 9)
  })
})

const plain = human({ fingers: 0 })
const bent = (figure, joint, [x, y, z], degrees) =>
  posed(posed(figure, `${joint}.L`, turnAbout([x, y, z], degrees)), `${joint}.R`, turnAbout([x, -y, -z], degrees))

describe.each([
  ['a T-pose', plain],
  ['an A-pose with soft elbows', withArmsLowered(bent(plain, 'forearm', Y, -15), 45)],
  ['a seated pose', bent(bent(plain, 'thigh', X, -90), 'shin', X, 90)],
  ['knock knees', bent(bent(plain, 'thigh', Z, -4), 'shin', Z, 9)],
  ['barely crooked knees', bent(plain, 'shin', [-1, 0, 1], 0.2)],
  ['overstretched elbows', bent(plain, 'forearm', Y, 7)],
  ['twist joints in line', ADDITIONS['twist joints in line'](plain)],
])('the human preset, on %s,', (_, figure) => {
  const { pose, node } = poseOf(figure)
  const chains = ['left', 'right'].flatMap((side) =>
    Object.entries({ arm: ['upperarm', 'forearm', 'hand'], leg: ['thigh', 'shin', 'foot'] }).map(([type, names]) => {
      return { type, side, joints: names.map((name) => node(`${name}.${side[0].toUpperCase()}`)) }
    }),
  )
  const limits = humanLimits({ hips: node('hips'), head: node('head'), chains }, pose)
  const limited = new Map(limits.map((limit) => [limit.joint, new LimitedJoint(limit, pose)]))
  const limbs = chains.map((chain) => limbOf(chain, pose))

  test('covers limbs, spine and head, mirrored by side, and holds the rest pose', () => {
    pose.reset()
    expect(limits).toHaveLength(16)
    expect([...limited.values()].filter((joint) => joint.apply(pose))).toEqual([])
    for (const name of ['upperarm', 'forearm', 'hand', 'thigh', 'shin', 'foot']) {
      const [left, right] = ['L', 'R'].map((side) => limited.get(node(`${name}.${side}`)).limit)
      const mirror = vector(left.kind === 'cone' ? [-1, 1, 1] : [1, -1, -1])
      expect(vector(left.axis).multiply(mirror).distanceTo(vector(right.axis))).toBeLessThan(1e-6)
      expect([left.minDegrees, left.maxDegrees]).toEqual([right.minDegrees, right.maxDegrees])
    }
  })

  test('lets elbows and knees reach, and keeps them from bending backward', () => {
    for (const limb of limbs) {
      for (const share of [...sweep(0.35, 0.98, 20), ...sweep(0.98, 0.999, 40), ...sweep(0.999, 1, 60)]) {
        pose.reset()
        const shape = measureLimb(limb, pose, new LimbShape())
        const target = vector(shape.root).addScaledVector(
          vector(shape.axis),
          share * (shape.upperLength + shape.lowerLength),
        )
        solveTwoBone(limb, shape, target.toArray(), shape.bend, pose)
        limited.get(limb.lower).apply(pose)
        expect(vector(pose.positionOf(limb.end, [])).distanceTo(target)).toBeLessThan(1e-3)
      }
      pose.reset()
      pose.turnBy(limb.lower, turnAbout(limited.get(limb.lower).limit.axis, -100))
      expect(limited.get(limb.lower).apply(pose)).toBe(true)
    }
  })
})
