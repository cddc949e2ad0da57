import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { turnOfVector } from './turn-vector.ts'

interface Limit {
  apply(pose: PoseBuffer): boolean
}

const LANDED_METRES = 1e-6
/** The more joints share the work, the fewer passes it takes. */
const SWING_BUDGET = 400
const LEAST_PASSES = 12
const MOST_PASSES = 64
/** Over this part of the passes, steps grow from a joint's fair share to the whole, so that no joint takes it all. */
const EASING_PART = 0.4

const tip = newVec3()
const pivot = newVec3()
const toTip = newVec3()
const toTarget = newVec3()
const pull = newVec3()
const turn = newQuat()
const rotation = newQuat()

/**
 * Clamps all but the last joint of a solved chain. If that moves the tip, the joints take turns to bring it back
 * toward the target, each within its limit. `limits` has an entry for each joint.
 */
export function reachWithinLimits(
  joints: readonly number[],
  limits: readonly (Limit | undefined)[],
  targetInScene: Readonly<Vec3>,
  pose: PoseBuffer,
): void {
  const last = joints.length - 1
  let isClamped = false
  for (let i = 0; i < last; i++) isClamped = limits[i]?.apply(pose) || isClamped
  if (!isClamped) return

  const passes = clamp(SWING_BUDGET / last, LEAST_PASSES, MOST_PASSES)
  for (let pass = 0; pass < passes; pass++) {
    if (vec3.distance(pose.positionOf(joints[last], tip), targetInScene) < LANDED_METRES) return
    const share = (2 * last) ** Math.min(pass / (EASING_PART * passes) - 1, 0)
    for (let i = last - 1; i >= 0; i--) swingToward(joints[i], limits[i], targetInScene, share, pose)
  }
}

/** Carries `tip` along, which is far cheaper than asking the pose for it after every joint. */
function swingToward(
  joint: number,
  limit: Limit | undefined,
  targetInScene: Readonly<Vec3>,
  share: number,
  pose: PoseBuffer,
): void {
  vec3.subtract(toTip, tip, pose.positionOf(joint, pivot))
  vec3.subtract(toTarget, targetInScene, pivot)
  // The sine of the angle, which has no leap behind the joint, and fades as either point nears the pivot.
  const lever = Math.max(vec3.squaredLength(toTip), vec3.squaredLength(toTarget), LANDED_METRES ** 2)
  turnOfVector(turn, vec3.cross(pull, toTip, toTarget) as Vec3, share / lever)

  unrotate(toTip, toTip, pose.rotationOf(joint, rotation))
  pose.turnBy(joint, turn)
  limit?.apply(pose)
  vec3.add(tip, pivot, vec3.transformQuat(toTip, toTip, pose.rotationOf(joint, rotation)))
}
