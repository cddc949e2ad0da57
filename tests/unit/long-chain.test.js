import fc from 'fast-check'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { LongChain } from '../../src/rig/long-chain.ts'
import {
  bonesOf,
  degreesBetween,
  farthest,
  gridPoint,
  holds,
  kinksOf,
  lineThrough,
  localRotation,
  MIRRORED,
  pointsOf,
  sweep,
  vector,
} from '../support/bare-poses.js'
import { seededRandom } from '../support/skeletons.js'

const REACH = 1.2
const UP = vector([0, 1, 0])
const straight = (count) => sweep(0, REACH, count - 1).map((y) => [0, y, 0])
const curled = (count, radians) =>
  sweep(0, radians, count - 1).map((at) => [0, Math.sin(at), 1 - Math.cos(at)].map((x) => (x * REACH) / radians))
const toward = (tiltDegrees, turnDegrees, share) =>
  new Vector3().setFromSphericalCoords(share * REACH, (tiltDegrees * Math.PI) / 180, (turnDegrees * Math.PI) / 180)

function chainThrough(restPoints, options) {
  const { pose, joints } = lineThrough(restPoints, options)
  const chain = new LongChain(joints, pose)
  const rest = pointsOf(pose, joints)
  const solve = (target) => {
    const bend = [0, 0, 0]
    pose.reset()
    chain.solve(target.toArray(), pose, bend)
    const points = pointsOf(pose, joints)
    return { points, bend: vector(bend), miss: points.at(-1).distanceTo(target) }
  }
  return { pose, joints, rest, solve }
}

/** The most that any joint moves for each unit that the target does. */
function steepest({ solve }, targets) {
  const path = targets.map((target) => solve(target).points)
  return Math.max(
    ...path.slice(1).map((points, i) => farthest(points, path[i]) / targets[i + 1].distanceTo(targets[i])),
  )
}

describe.each([
  ['straight', straight(12)],
  ['curled', curled(12, 2.5)],
  ['coiled', curled(24, 8)],
  ['of two bones', curled(3, 1)],
])('a chain that is %s', (_, restPoints) => {
  const chain = chainThrough(restPoints)
  const tip = chain.rest.at(-1)

  test('stays as it is when the target is at its tip', () => {
    expect(farthest(chain.solve(tip).points, chain.rest)).toBeLessThan(1e-7)
  })

  test('moves little for a nudge', () => {
    for (const nudge of [0, 1, 2].flatMap((axis) => [-1e-4, 1e-4].map((by) => new Vector3().setComponent(axis, by)))) {
      // Shortening a straight chain must bow it by the square root of the nudge.
      const most = nudge.y < 0 && restPoints.at(-1)[2] === 0 ? 0.01 : 1e-3
      expect(farthest(chain.solve(tip.clone().add(nudge)).points, chain.rest)).toBeLessThan(most)
    }
  })

  test('points straight at a target out of reach', () => {
    const target = toward(70, 200, 3)
    for (const bone of bonesOf(chain.solve(target).points)) expect(degreesBetween(bone, target)).toBeLessThan(0.01)
  })
})

describe('a rope', () => {
  const rope = chainThrough(straight(12))

  test.each([
    [12, 50],
    [300, 2.5],
  ])('of %i joints reaches in an even curve, along its own axis too', (count, mostKink) => {
    const [{ solve }, random] = [chainThrough(straight(count)), seededRandom(count)]
    const targets = sweep(0.6, 0.95, 3).map((share) => toward(0, 0, share))
    for (let i = 0; i < 3600 / count; i++) targets.push(toward(random(0, 90), random(0, 360), random(0.6, 0.95)))
    for (const { points, miss } of targets.map(solve)) {
      expect(miss).toBeLessThan(1e-5)
      expect(Math.max(...kinksOf(points))).toBeLessThan(mostKink)
    }
  })

  test('curls into a loop, with no crease, for a target near its base', () => {
    const [{ solve }, random] = [chainThrough(straight(40)), seededRandom(2)]
    for (let i = 0; i < 100; i++) {
      const { points } = solve(toward(random(0, 135), random(0, 360), random(0.05, 0.4)))
      expect(Math.max(...kinksOf(points))).toBeLessThan(30)
    }
  })

  test('leaves its base as a tail does, to whichever side it is drawn', () => {
    for (const turn of sweep(0, 330, 11)) {
      const [first] = bonesOf(rope.solve(toward(60, turn, 0.85)).points)
      expect(degreesBetween(first, UP)).toBeLessThan(25)
    }
  })

  test('moves smoothly as the target circles it or crosses its axis', () => {
    const circle = sweep(0, 360, 200).map((turn) => toward(42.3, turn, 0.743))
    expect(steepest(rope, circle)).toBeLessThan(4)
    for (const turn of [0, 45, 90]) {
      const crossing = sweep(-120, 120, 480).map((tilt) => toward(tilt, turn, 0.7))
      expect(steepest(rope, crossing)).toBeLessThan(4)
    }
  })

  test('names the side to which it bulges, and keeps it as it is pulled straight', () => {
    for (const turn of sweep(0, 270, 3)) {
      const target = toward(60, turn, 0.85)
      const { points, bend } = rope.solve(target)
      expect(degreesBetween(bend, points[5].clone().projectOnPlane(target))).toBeLessThan(15)
      const bends = sweep(0.85, 1.1, 50).map((share) => rope.solve(toward(60, turn, share)).bend)
      expect(Math.max(...bends.slice(1).map((next, i) => degreesBetween(next, bends[i])))).toBeLessThan(8)
    }
  })

  test('twists no joint and leaves the last alone, even for a target behind it', () => {
    const { pose, joints } = rope
    const { restLocals } = pose.skeleton
    for (const target of [toward(180, 0, 0.7), toward(180, 0, 2), toward(80, 70, 0.4)]) {
      rope.solve(target)
      for (const joint of joints.slice(0, -1)) {
        const { x, y, z } = localRotation(restLocals, joint).invert().multiply(localRotation(pose.locals, joint))
        expect(vector([x, y, z]).dot(new Vector3().fromArray(restLocals, (joint + 1) * 10))).toBeCloseTo(0, 9)
      }
      expect(localRotation(pose.locals, joints.at(-1))).toEqual(localRotation(restLocals, joints.at(-1)))
    }
  })

  test('takes the same shape whatever its local axes, and mirrored', () => {
    const target = toward(50, 130, 0.6)
    const other = chainThrough(straight(12), { seed: 9, ...MIRRORED })
    expect(farthest(other.solve(target).points, rope.solve(target).points)).toBeLessThan(1e-6)
  })

  test('lands under an unevenly scaled node', () => {
    const { solve } = chainThrough(straight(12), { scale: [1.1, 1, 0.9] })
    expect(solve(toward(50, 130, 0.6)).miss).toBeLessThan(1e-5)
  })
})

test('any chain keeps its lengths and comes as near to any target as they allow', () => {
  holds(600, fc.array(gridPoint, { minLength: 2, maxLength: 8 }), gridPoint, (restPoints, at) => {
    const { rest, solve } = chainThrough(restPoints)
    const { points, bend, miss } = solve(vector(at))
    const lengths = bonesOf(rest).map((bone) => bone.length())
    const [reach, offset] = [lengths.reduce((sum, length) => sum + length), vector(at).sub(rest[0])]
    const least = Math.max(0, offset.length() - reach, 2 * Math.max(...lengths) - reach - offset.length())
    expect(miss - least).toBeLessThan(1e-5)
    for (const [i, bone] of bonesOf(points).entries()) expect(bone.length()).toBeCloseTo(lengths[i], 9)
    expect(bend.length()).toBeCloseTo(1, 9)
    expect(bend.dot(offset)).toBeCloseTo(0, 6)
  })
})
