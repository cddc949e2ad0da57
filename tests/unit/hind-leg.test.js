import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { foldHindLeg } from '../../src/rig/hind-leg.ts'
import { limbOf } from '../../src/rig/limb.ts'
import { LimbShape, measureLimb } from '../../src/rig/limb-shape.ts'
import { solveTwoBone } from '../../src/rig/two-bone.ts'
import {
  bonesOf,
  farthest,
  gridPoint,
  holds,
  kinksOf,
  lineThrough,
  MIRRORED,
  pointsOf,
  sweep,
  vector,
} from '../support/bare-poses.js'
import { turnAbout } from '../support/skeletons.js'

const legOf = (...depths) => [0, -0.25, -0.5, -0.68].map((y, i) => [0, y, depths[i]])
const DOG = legOf(0, 0.12, -0.08, -0.02)
const STRAIGHT = legOf(0, 0, 0, 0)

function legThrough(restPoints, options) {
  const { pose, joints } = lineThrough(restPoints, options)
  const limb = limbOf({ type: 'leg', side: 'left', joints: [joints[0], joints[1], joints[3]] }, pose)
  const rest = pointsOf(pose, joints)
  const lengths = bonesOf(rest).map((bone) => bone.length())
  const solve = (target, bodyTurn = [0, 0, 0, 1]) => {
    pose.reset()
    pose.turnBy(0, bodyTurn)
    foldHindLeg(joints, target, pose)
    const shape = measureLimb(limb, pose, new LimbShape())
    solveTwoBone(limb, shape, target, shape.bend, pose)
    return pointsOf(pose, joints)
  }
  return { rest, lengths, reach: lengths[0] + lengths[1] + lengths[2], solve }
}

describe.each([
  ["a dog's leg", DOG, {}],
  ['a mirrored leg', DOG, { seed: 4, ...MIRRORED }],
  ['a straight leg', STRAIGHT, {}],
  ['a straight, mirrored leg', STRAIGHT, { seed: 5, ...MIRRORED }],
  ['a leg with a slightly overstretched hock', legOf(0, 0, 0, -0.005), {}],
])('%s', (_, restPoints, options) => {
  const { rest, reach, solve } = legThrough(restPoints, options)
  const below = (share) => [0, -share * reach, 0]

  test('stays as it is when the target is at its foot', () => {
    expect(farthest(solve(rest[3].toArray()), rest)).toBeLessThan(1e-6)
  })

  test('straightens at full reach', () => {
    expect(Math.max(...kinksOf(solve(below(1.01))))).toBeLessThan(0.01)
  })

  test('folds in a Z, with knee and hock sharing the fold', () => {
    for (const share of sweep(0.4, 0.85, 5)) {
      const points = solve(below(share))
      const [[thigh, shank, cannon], [knee, hock]] = [bonesOf(points), kinksOf(points)]
      expect(points[3].distanceTo(vector(below(share)))).toBeLessThan(1e-6)
      expect(thigh.clone().cross(shank).normalize().x).toBeGreaterThan(0.99)
      expect(shank.clone().cross(cannon).normalize().x).toBeLessThan(-0.99)
      expect(Math.abs(knee - hock)).toBeLessThan(15)
    }
  })

  test('folds the same way on a body that has turned', () => {
    const turned = solve(below(0.6), turnAbout([0, 1, 0], 90)).map(({ x, y, z }) => vector([-z, y, x]))
    expect(farthest(turned, solve(below(0.6)))).toBeLessThan(1e-6)
  })

  test('folds without a jump', () => {
    const path = sweep(0.25, 0.98, 400).map((share) => solve(below(share)))
    expect(Math.max(...path.slice(1).map((points, i) => farthest(points, path[i])))).toBeLessThan(0.01)
  })
})

test('any leg keeps its lengths and comes as near to any target as they allow', () => {
  holds(1000, fc.array(gridPoint, { minLength: 4, maxLength: 4 }), gridPoint, (restPoints, target) => {
    const { rest, lengths, reach, solve } = legThrough(restPoints)
    const [points, distance] = [solve(target), rest[0].distanceTo(vector(target))]
    for (const [i, bone] of bonesOf(points).entries()) expect(bone.length()).toBeCloseTo(lengths[i], 9)
    const least = Math.max(0, distance - reach, 2 * Math.max(...lengths) - reach - distance)
    expect(points[3].distanceTo(vector(target)) - least).toBeLessThan(1e-5)
  })
})
