import { quat, vec3 } from 'gl-matrix'
import { across, angleBetween, newQuat, newVec3, shortestTurn, turnBetween, unrotate } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE, wrapRadians } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { boneInto, boneOutOf } from './bone-direction.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { ownTurnOf, turnOutOf } from './rest-turn.ts'

/**
 * Axes are unit vectors in the scene's axes at rest. A hinge turns only about its axis, from rest.
 * A cone keeps the bone within `swingDegrees` of its axis, and its range is that of the bone's twist.
 */
export type JointLimit = { joint: number } & (
  | { kind: 'hinge'; axis: Vec3; minDegrees: number; maxDegrees: number }
  | { kind: 'cone'; axis: Vec3; swingDegrees: number; minDegrees: number; maxDegrees: number }
)

/** Rounding alone neither takes a joint past its limit nor bends a straight one. */
const ROUNDING_RADIANS = 1e-6
/** A rest bend up to this may be an accident of modelling, such as a knock knee. */
const SLIGHT_FLEX = 15 * RADIANS_PER_DEGREE

const turn = newQuat()
const swing = newQuat()
const twist = newQuat()
const allowed = newQuat()
const frame = newQuat()
const swingAxis = newVec3()

/** Both kinds of limit split the joint's turn into a twist about the axis and a swing off it, and clamp each. */
export class LimitedJoint {
  readonly limit: JointLimit
  /** The unit direction of the joint's bone, in the scene. */
  readonly boneAtRest: Vec3
  private readonly parentAtRest: Quat
  private readonly axisInParent: Vec3
  /** From rest to the middle of a cone. Measured from there, twist is undefined only straight behind the cone. */
  private readonly centreInParent = newQuat()
  private readonly mostSwingRadians: number

  constructor(limit: JointLimit, restPose: PoseBuffer) {
    this.limit = limit
    this.boneAtRest = boneOutOf(limit.joint, restPose)
    this.parentAtRest = restPose.parentRotationOf(limit.joint, newQuat())
    this.axisInParent = unrotate(newVec3(), limit.axis, this.parentAtRest)
    vec3.normalize(this.axisInParent, this.axisInParent)
    if (limit.kind === 'cone') {
      shortestTurn(this.centreInParent, unrotate(newVec3(), this.boneAtRest, this.parentAtRest), this.axisInParent)
      this.mostSwingRadians = limit.swingDegrees * RADIANS_PER_DEGREE
    } else {
      this.mostSwingRadians = hingePlay(limit, boneInto(limit.joint, restPose) ?? this.boneAtRest, this.boneAtRest)
    }
  }

  /** Brings the joint's local rotation within the limit, and says whether that changed it. */
  apply(pose: PoseBuffer): boolean {
    const { axisInParent, centreInParent, mostSwingRadians } = this
    const { joint, minDegrees, maxDegrees } = this.limit
    turnBetween(turn, centreInParent, ownTurnOf(joint, pose, turn))

    // Counted from the middle of the range, an angle beyond it goes to the nearer end, even across 180°.
    const middle = ((minDegrees + maxDegrees) / 2) * RADIANS_PER_DEGREE
    const twistRadians = middle + wrapRadians(2 * Math.atan2(vec3.dot(turn, axisInParent), turn[3]) - middle)
    const allowedTwist = clamp(twistRadians, minDegrees * RADIANS_PER_DEGREE, maxDegrees * RADIANS_PER_DEGREE)

    turnBetween(swing, quat.setAxisAngle(twist, axisInParent, twistRadians) as Quat, turn)
    if (swing[3] < 0) quat.scale(swing, swing, -1)
    vec3.copy(swingAxis, swing)
    const swingRadians = 2 * Math.atan2(vec3.length(swingAxis), swing[3])
    if (Math.max(swingRadians - mostSwingRadians, Math.abs(twistRadians - allowedTwist)) < ROUNDING_RADIANS)
      return false

    quat.setAxisAngle(swing, vec3.normalize(swingAxis, swingAxis), Math.min(swingRadians, mostSwingRadians))
    quat.multiply(allowed, swing, quat.setAxisAngle(twist, axisInParent, allowedTwist))
    pose.turnBy(joint, turnOutOf(turn, turnBetween(turn, turn, allowed), pose.parentRotationOf(joint, frame)))
    return true
  }

  /** The turn that takes the scene's axes at rest to where the joint's parent has them now. */
  frameIn(pose: PoseBuffer, outTurnInScene: Quat): Quat {
    return turnBetween(outTurnInScene, this.parentAtRest, pose.parentRotationOf(this.limit.joint, frame))
  }
}

/**
 * How far a hinge may swing off its axis, in radians: not at all, unless it rests slightly bent off that axis.
 * `solveTwoBone` carries such a bend a little further before easing it out, and misses if it is not let.
 */
function hingePlay({ axis, minDegrees, maxDegrees }: JointLimit, upper: Vec3, lower: Vec3): number {
  const restFlex = angleBetween(upper, lower)
  if (restFlex < ROUNDING_RADIANS || restFlex > SLIGHT_FLEX) return 0
  const restAxis = vec3.normalize(newVec3(), vec3.cross(newVec3(), upper, lower)) as Vec3
  const isOverstretched = vec3.dot(restAxis, axis) * (minDegrees + maxDegrees) < 0
  const skewSine = isOverstretched ? 1 : vec3.length(across(restAxis, restAxis, axis))
  return skewSine * 1.4 * (restFlex + RADIANS_PER_DEGREE)
}
