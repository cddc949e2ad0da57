// Ranges are ordinary anatomical ones, rounded outward: a cone only approximates the range of a real joint.
import { vec3 } from 'gl-matrix'
import { angleAbout, angleBetween, newQuat, newVec3, unitAcross, X_AXIS, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { boneInto, boneOutOf } from './bone-direction.ts'
import { FlatPose } from './flat-pose.ts'
import type { JointLimit } from './joint-limit.ts'
import { limbOf } from './limb.ts'
import { LimbShape, measureLimb } from './limb-shape.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import type { Chain, Rig } from './rig.ts'
import { isWithin } from './skeleton.ts'

interface ConeRange {
  swingDegrees: number
  /** To either side. */
  twistDegrees: number
  /** The middle of a left joint's range, on a body that faces +Z. Without it, the bone's rest direction. */
  middle?: Vec3
}

const ANY_JOINT: ConeRange = { swingDegrees: 45, twistDegrees: 45 }
const SPINE: ConeRange = { swingDegrees: 35, twistDegrees: 30 }
const HEAD: ConeRange = { swingDegrees: 55, twistDegrees: 60 }
const SHOULDER: ConeRange = { swingDegrees: 115, twistDegrees: 110, middle: [0.8, -0.1, 0.6] }
/** The twist is the forearm's, which most rigs leave to the hand. */
const WRIST: ConeRange = { swingDegrees: 80, twistDegrees: 100 }
const HIP: ConeRange = { swingDegrees: 80, twistDegrees: 60, middle: [0.2, -0.7, 0.7] }
const ANKLE: ConeRange = { swingDegrees: 50, twistDegrees: 35 }

const MOST_FLEX_DEGREES = 150
const MOST_OVERSTRETCH_DEGREES = 5
/** The room that is always left round the rest pose. */
const REST_MARGIN_DEGREES = 5
/** A joint bent by more than this at rest shows which way it hinges. */
const PLAIN_FLEX = 8 * RADIANS_PER_DEGREE

/** A start for any joint. Given the axis about which it flexes, a hinge bends that way only, as an elbow does. */
export function defaultLimit(
  kind: JointLimit['kind'],
  joint: number,
  restPose: PoseBuffer,
  hingeInScene?: Readonly<Vec3>,
): JointLimit {
  if (kind === 'cone') return cone(joint, ANY_JOINT, restPose)
  const lower = boneOutOf(joint, restPose)
  const upper = boneInto(joint, restPose) ?? lower
  if (hingeInScene) return elbow(joint, vec3.normalize(newVec3(), hingeInScene) as Vec3, upper, lower)
  if (restPose instanceof FlatPose) return { joint, kind, axis: [...Z_AXIS], minDegrees: -90, maxDegrees: 90 }
  const isBent = angleBetween(upper, lower) > PLAIN_FLEX
  const crosswise = Math.abs(lower[0]) < Math.SQRT1_2 ? X_AXIS : Z_AXIS
  const axis = unitAcross(newVec3(), isBent ? (vec3.cross(newVec3(), upper, lower) as Vec3) : crosswise, lower)
  return { joint, kind, axis, minDegrees: -90, maxDegrees: 90 }
}

/** Limits for the arms, the legs, the spine and the head. The rest pose is always within them. */
export function humanLimits(rig: Rig, restPose: PoseBuffer): JointLimit[] {
  const limbs = rig.chains.filter(({ type, joints }) => (type === 'arm' || type === 'leg') && joints.length === 3)
  const limits = [...trunkLimits(rig, restPose), ...limbs.flatMap((chain) => limbLimits(chain, restPose))]
  return [...new Map(limits.map((limit) => [limit.joint, limit])).values()]
}

function trunkLimits({ hips, head }: Rig, restPose: PoseBuffer): JointLimit[] {
  if (head === null) return []
  const { skeleton } = restPose
  const isInSpine = (joint: number): boolean =>
    hips !== null && joint > hips && joint < head && isWithin(skeleton, joint, hips) && isWithin(skeleton, head, joint)
  return [...skeleton.joints.filter(isInSpine).map((joint) => cone(joint, SPINE, restPose)), cone(head, HEAD, restPose)]
}

function limbLimits(chain: Chain, restPose: PoseBuffer): JointLimit[] {
  const limb = limbOf(chain, restPose)
  const { upperDirection, lowerDirection } = measureLimb(limb, restPose, new LimbShape())
  const hinge = vec3.transformQuat(newVec3(), limb.hingeInUpper, restPose.rotationOf(limb.upper, newQuat())) as Vec3
  const [upperRange, endRange] = chain.type === 'arm' ? [SHOULDER, WRIST] : [HIP, ANKLE]
  return [
    cone(limb.upper, upperRange, restPose, chain.side === 'right' ? -1 : 1),
    elbow(limb.lower, hinge, upperDirection, lowerDirection),
    cone(limb.end, endRange, restPose),
  ]
}

function cone(joint: number, range: ConeRange, restPose: PoseBuffer, outward = 1): JointLimit {
  const { middle, twistDegrees } = range
  const bone = boneOutOf(joint, restPose)
  const axis = middle ? (vec3.normalize(newVec3(), [middle[0] * outward, middle[1], middle[2]]) as Vec3) : bone
  const restDegrees = Math.ceil(angleBetween(bone, axis) / RADIANS_PER_DEGREE)
  const swingDegrees = Math.min(Math.max(range.swingDegrees, restDegrees + REST_MARGIN_DEGREES), 180)
  return { joint, kind: 'cone', axis, swingDegrees, minDegrees: -twistDegrees, maxDegrees: twistDegrees }
}

/** Anatomy counts from the straight limb, and a limit from rest. */
function elbow(joint: number, axis: Vec3, upper: Readonly<Vec3>, lower: Readonly<Vec3>): JointLimit {
  const restDegrees = Math.round(angleAbout(upper, lower, axis) / RADIANS_PER_DEGREE)
  const minDegrees = -Math.max(restDegrees, 0) - MOST_OVERSTRETCH_DEGREES
  const maxDegrees = Math.max(MOST_FLEX_DEGREES - restDegrees, REST_MARGIN_DEGREES)
  return { joint, kind: 'hinge', axis, minDegrees, maxDegrees }
}
