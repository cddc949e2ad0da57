import { vec3 } from 'gl-matrix'
import { across, directionBetween, newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { isWithin } from './skeleton.ts'

/** In bone lengths: how far off its bone a twist joint may lie, and how near an end counts as at that end. */
const MOST_OFF_BONE = 0.12
export const AT_END = 0.03

interface Found {
  /** `along` runs from 0 at the bone's start to 1 at its tip. */
  joints: { joint: number; along: number }[]
  /** The tops of runs that lie on the bone but hang beside it, as a 3ds Max Biped's do. */
  strays: number[]
}

export function findTwistJoints(bone: number, tip: number, restPose: PoseBuffer, model: Model): Found {
  const { skeleton, surface, constraints } = model
  const [origin, axis] = [restPose.positionOf(bone, newVec3()), newVec3()]
  const length = directionBetween(axis, origin, restPose.positionOf(tip, newVec3()))
  const offsetOf = (joint: number): Vec3 =>
    vec3.subtract(newVec3(), restPose.positionOf(joint, newVec3()), origin) as Vec3
  const alongOf = (joint: number): number => vec3.dot(offsetOf(joint), axis) / length
  const pastEndOf = (joint: number): number => Math.abs(alongOf(joint) - 0.5) - 0.5
  const isOnBone = (joint: number): boolean =>
    pastEndOf(joint) < AT_END && vec3.length(across(newVec3(), offsetOf(joint), axis)) < MOST_OFF_BONE * length
  const under = (top: number): number[] => skeleton.joints.filter((joint) => isWithin(skeleton, joint, top))
  const holdsSkin = (joint: number): boolean => surface.owners.includes(joint)
  // Where the file's own constraints turn a branch, it needs no help.
  const constrained = constraints
    .map(({ node }) => node)
    .filter((node) => !isWithin(skeleton, bone, node) && !isWithin(skeleton, node, tip))
  const isFree = (joint: number): boolean =>
    !constrained.some((node) => isWithin(skeleton, joint, node) || isWithin(skeleton, node, joint))
  // One in line but at an end, with no skin, is only a pivot.
  const isTwist = (joint: number): boolean =>
    isOnBone(joint) && (holdsSkin(joint) || (isWithin(skeleton, tip, joint) && pastEndOf(joint) < -AT_END))
  // The root of a skirt may lie on the bone too, but what hangs from it does not.
  const isOnlyOnBone = (top: number): boolean => isOnBone(top) && under(top).filter(holdsSkin).every(isOnBone)

  const strays = skeleton.joints.filter(
    (joint) =>
      joint !== bone &&
      skeleton.parents[joint] === skeleton.parents[bone] &&
      isFree(joint) &&
      isOnlyOnBone(joint) &&
      under(joint).some(
        (each) => holdsSkin(each) && (pastEndOf(each) < -AT_END || /twist/i.test(skeleton.names[each])),
      ) &&
      alongOf(joint) < 0.5,
  )
  const own = under(bone).filter((joint) => joint !== bone && !isWithin(skeleton, joint, tip))
  const joints = [...own, ...strays.flatMap(under)].filter(isFree).filter(isTwist)
  return { joints: joints.map((joint) => ({ joint, along: clamp(alongOf(joint), 0, 1) })), strays }
}
