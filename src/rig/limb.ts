import { vec3 } from 'gl-matrix'
import {
  angleAbout,
  angleBetween,
  directionBetween,
  newQuat,
  newVec3,
  rotateAbout,
  shortestTurn,
  unitAcross,
  unrotate,
  Z_AXIS,
} from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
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

/** A limb as it lies in one pose. Vectors are in scene space, and all but the two points are of unit length. */
export class LimbShape {
  readonly root = newVec3()
  readonly end = newVec3()
  /** From the root to the end. */
  readonly axis: Vec3 = [0, -1, 0]
  readonly upperDirection: Vec3 = [0, -1, 0]
  readonly lowerDirection: Vec3 = [0, -1, 0]
  /** At right angles to both bones. */
  readonly planeNormal = newVec3()
  /** Where the point of the elbow or the kneecap faces, at right angles to the axis. */
  readonly bend = newVec3()
  upperLength = 0
  lowerLength = 0
  /** Zero for a straight limb. */
  flexRadians = 0
  /** How far a slight bend lies off the hinge, as in a knock knee or an overstretched elbow. */
  skewRadians = 0
}

/** A bend beyond this range is meant, and its own plane is the hinge. One short of it may point anywhere. */
export const MEANT_FLEX_FROM = 40 * RADIANS_PER_DEGREE
const MEANT_FLEX_TO = 50 * RADIANS_PER_DEGREE
/** A smaller rest bend is believed too, if it is plain to see and roughly agrees with anatomy. */
const PLAIN_FLEX = 8 * RADIANS_PER_DEGREE
const AGREEING_SKEW = 35 * RADIANS_PER_DEGREE
/** No knee overstretches so far. It is a foreleg's elbow, or a bird's heel. */
const BACKWARD_FLEX = 18 * RADIANS_PER_DEGREE
/** Below this, which way a limb bends is only rounding error. */
const STRAIGHT = 1e-6

const middle = newVec3()
const hinge = newVec3()
const upperRotation = newQuat()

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

export function measureLimb(limb: Limb, pose: PoseBuffer, out: LimbShape): LimbShape {
  const { root, end, axis, upperDirection, lowerDirection, planeNormal, bend } = out
  pose.positionOf(limb.upper, root)
  pose.positionOf(limb.lower, middle)
  pose.positionOf(limb.end, end)
  // A bone of no length borrows its direction, so that what follows stays finite and depends on this pose alone.
  directionBetween(vec3.set(upperDirection, 0, -1, 0) as Vec3, root, end)
  out.upperLength = directionBetween(upperDirection, root, middle)
  out.lowerLength = directionBetween(vec3.copy(lowerDirection, upperDirection) as Vec3, middle, end)
  directionBetween(vec3.copy(axis, upperDirection) as Vec3, root, end)
  out.flexRadians = angleBetween(upperDirection, lowerDirection)

  vec3.transformQuat(hinge, limb.hingeInUpper, pose.rotationOf(limb.upper, upperRotation))
  unitAcross(hinge, hinge, upperDirection)
  vec3.cross(planeNormal, upperDirection, lowerDirection)
  const offHinge = out.flexRadians < STRAIGHT ? 0 : angleAbout(hinge, planeNormal, upperDirection)
  const isInLine = vec3.length(planeNormal) < STRAIGHT
  if (isInLine) rotateAbout(planeNormal, hinge, upperDirection, offHinge)
  else unitAcross(planeNormal, planeNormal, upperDirection)
  out.skewRadians = offHinge * (1 - smoothstep(MEANT_FLEX_FROM, MEANT_FLEX_TO, out.flexRadians))
  rotateAbout(bend, vec3.cross(bend, axis, planeNormal) as Vec3, axis, -out.skewRadians)
  return out
}
