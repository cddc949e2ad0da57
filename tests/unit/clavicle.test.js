import fc from 'fast-check'
import { Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { liftClavicle } from '../../src/rig/clavicle.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { subtreeEndsOf } from '../../src/rig/skeleton.ts'

const LIMB = { upper: 1, lower: 2, end: 3, hingeInUpper: [0, -1, 0] }
const HIGH = [0.1, 0.5, 0.1]

/** An arm held out. Targets and moves are from its shoulder at rest, in its chest's axes. */
function armOf({ side = 'left', lengths = [0.15, 0.3, 0.26], chest = new Quaternion() } = {}) {
  const offsets = [-lengths[0], ...lengths].map((length) => (side === 'left' ? length : -length))
  const parents = Int32Array.of(-1, 0, 1, 2)
  const restLocals = Float64Array.from(offsets.flatMap((x) => [x, 0, 0, 0, 0, 0, 1, 1, 1, 1]))
  const skeleton = { parents, subtreeEnds: subtreeEndsOf(parents), restLocals }
  const pose = new PoseBuffer(skeleton, { position: [0, 0, 0], rotation: [...chest], scale: 1 })
  const at = (node) => new Vector3(...pose.positionOf(node, [])).applyQuaternion(chest.clone().invert())
  function shoulderFor(target, strength = 1) {
    liftClavicle(
      { node: 0, limb: LIMB, side, strength },
      [...new Vector3(...target).applyQuaternion(chest)],
      [...chest],
      pose,
    )
    return at(LIMB.upper)
  }
  return { pose, at, shoulderFor }
}

test('nothing moves while the target is on the hand, at rest or in any pose', () => {
  for (const raised of [0, 0.7, 1.5]) {
    const { pose, at, shoulderFor } = armOf()
    pose.turnBy(LIMB.upper, [...new Quaternion().setFromAxisAngle(new Vector3(0, -0.6, 0.8), raised)])
    const before = [...pose.locals]
    shoulderFor([...at(LIMB.end)])
    expect([...pose.locals]).toEqual(before)
  }
})

test('the shoulder rises for a high hand, goes after a far one, and stays for a low one', () => {
  expect(armOf().shoulderFor(HIGH).y).toBeGreaterThan(0.04)
  expect(armOf().shoulderFor([0, 0, 0.55]).z).toBeGreaterThan(0.02)
  expect(armOf().shoulderFor([-0.35, -0.1, 0.2]).z).toBeGreaterThan(0.01)
  expect(armOf().shoulderFor([0.1, -0.2, -0.45]).z).toBeLessThan(-0.01)
  expect(armOf().shoulderFor([0.05, -0.5, 0.05]).length()).toBeLessThan(0.003)
})

test('the shoulder comes down when a hand that was posed high is lowered', () => {
  const { pose, shoulderFor } = armOf()
  pose.turnBy(LIMB.upper, [0, 0, Math.SQRT1_2, Math.SQRT1_2])
  expect(shoulderFor([0.3, -0.3, 0]).y).toBeLessThan(-0.04)
})

test('the turn is in proportion to the strength, up to 2', () => {
  const radiansAt = (strength) => {
    const arm = armOf()
    return arm
      .shoulderFor(HIGH, strength)
      .sub(arm.at(0))
      .angleTo(new Vector3(1, 0, 0))
  }
  for (const strength of [0, 0.5, 2]) expect(radiansAt(strength)).toBeCloseTo(strength * radiansAt(1), 6)
  expect(radiansAt(9)).toBe(radiansAt(2))
})

test('a right arm on a turned chest mirrors a left one', () => {
  const chest = new Quaternion(0.3, -0.5, 0.2, 0.7).normalize()
  const { x, y, z } = armOf().shoulderFor([-0.2, 0.3, 0.3])
  const right = armOf({ side: 'right', chest }).shoulderFor([0.2, 0.3, 0.3])
  expect(right.distanceTo(new Vector3(-x, y, z))).toBeLessThan(1e-9)
})

test('on any build and for any target, the clavicle keeps its length and the shoulder stays near', () => {
  const length = fc.constantFrom(0, 0.02, 0.3, 1)
  const coordinate = fc.oneof(fc.double(), fc.double({ min: -1, max: 1 }))
  const holds = (lengths, target) => {
    const arm = armOf({ lengths })
    const shoulder = arm.shoulderFor(target)
    expect(shoulder.distanceTo(arm.at(0))).toBeCloseTo(lengths[0], 9)
    expect(shoulder.length()).toBeLessThanOrEqual(0.13 * (lengths[1] + lengths[2]) + 1e-9)
  }
  const inputs = [fc.tuple(length, length, length), fc.tuple(coordinate, coordinate, coordinate)]
  fc.assert(fc.property(...inputs, holds), { seed: 7, numRuns: 500 })
})
