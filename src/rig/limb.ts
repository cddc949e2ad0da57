import { vec3 } from 'gl-matrix'
import { directionBetween, newQuat, newVec3, shortestTurn, unitAcross, unrotate, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { LimbShape, MEANT_FLEX_FROM, measureLimb } from './limb-shape.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { type Chain, endOf } from './rig.ts'

/** What never changes about a two-bone chain. */
export interface Limb {
  upper: number
  lower: number
  end: number
  /** The lower bone flexes right-handedly about this. */
  hingeInUpper: Vec3
}

/** A rest bend that is too slight to be meant is still believed, if it is plain to see and roughly agrees with anatomy. */
const PLAIN_FLEX = 8 * RADIANS_PER_DEGREE
const AGREEING_SKEW = 35 * RADIANS_PER_DEGREE
/** No knee overstretches so far. It is a foreleg's elbow, or a bird's heel. */
const BACKWARD_FLEX = 18 * RADIANS_PER_DEGREE

/** Takes the hinge from anatomy, or from the rest pose where that plainly shows it. A foreleg's elbow points back. */
export function limbOf(chain: Chain, restPose: PoseBuffer, isForeleg = false): Limb {
  const [upper, lower] = chain.joints
  const direction: Vec3 = [0, -1, 0]
  directionBetween(direction, restPose.positionOf(upper, newVec3()), restPose.positionOf(lower, newVec3()))
  const restRotation = restPose.rotationOf(upper, newQuat())
  const hingeInUpper = unrotate(newVec3(), anatomicalHinge(chain, direction), restRotation)
  if (isForeleg) vec3.negate(hingeInUpper, hingeInUpper)
  const limb = { upper, lower, end: endOf(chain), hingeInUpper }

  const { flexRadians, skewRadians, planeNormal } = measureLimb(limb, restPose, new LimbShape())
  const isBackwardLeg =
    chain.type === 'leg' &&
    (isForeleg || flexRadians > BACKWARD_FLEX) &&
    Math.abs(skewRadians) > Math.PI - AGREEING_SKEW
  const agreesWithAnatomy = chain.type === 'simple' || isBackwardLeg || Math.abs(skewRadians) < AGREEING_SKEW
  if (flexRadians > MEANT_FLEX_FROM || (flexRadians > PLAIN_FLEX && agreesWithAnatomy)) {
    unrotate(hingeInUpper, planeNormal, restRotation)
  }
  return limb
}

/** With the arms held out, elbows point back. Knees point forward, and so does anything else that can. */
function anatomicalHinge({ type, side }: Chain, upperDirection: Readonly<Vec3>): Vec3 {
  if (type === 'simple')
    return vec3.cross(newVec3(), unitAcross(newVec3(), Z_AXIS, upperDirection), upperDirection) as Vec3
  const isArm = type === 'arm'
  const standardDirection: Vec3 = isArm ? [side === 'right' ? -1 : 1, 0, 0] : [0, -1, 0]
  const hinge = vec3.cross(newVec3(), [0, 0, isArm ? -1 : 1], standardDirection)
  return vec3.transformQuat(hinge, hinge, shortestTurn(newQuat(), standardDirection, upperDirection)) as Vec3
}
