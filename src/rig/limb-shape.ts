// Measuring a limb. It is done several times a frame, so angles are kept as cosine and sine, and sums are written out.
import { vec3 } from 'gl-matrix'
import { turnSince } from '../math/frame.ts'
import { directionBetween, newQuat, newVec3, setVec3, unitAcross } from '../math/geometry.ts'
import { lengthOf, RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Limb } from './limb.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** A limb as it lies in one pose. Vectors are in scene space, and all but the two points are of unit length. */
export class LimbShape {
  readonly root = newVec3()
  readonly end = newVec3()
  /** From the root to the end. */
  readonly axis = newVec3()
  readonly upperDirection = newVec3()
  readonly lowerDirection = newVec3()
  /** At right angles to both bones. */
  readonly planeNormal = newVec3()
  /** Where the point of the elbow or the kneecap faces, at right angles to the axis. */
  readonly bend = newVec3()
  readonly upperRotation = newQuat()
  upperLength = 0
  lowerLength = 0
  /** From the root to the end. */
  span = 0
  flexCosine = 1
  flexSine = 0
  skewCosine = 1
  skewSine = 0

  /** Zero for a straight limb. */
  get flexRadians(): number {
    return Math.atan2(this.flexSine, this.flexCosine)
  }

  /** How far a slight bend lies off the hinge, as in a knock knee or an overstretched elbow. */
  get skewRadians(): number {
    return Math.atan2(this.skewSine, this.skewCosine)
  }
}

/** A bend beyond this range is meant, and its own plane is the hinge. One short of it may point anywhere. */
export const MEANT_FLEX_FROM = 40 * RADIANS_PER_DEGREE
const MEANT_FLEX_TO = 50 * RADIANS_PER_DEGREE
const MEANT_FROM_COSINE = Math.cos(MEANT_FLEX_FROM)
const MEANT_TO_COSINE = Math.cos(MEANT_FLEX_TO)
/** Below this sine, which way a limb bends is only rounding error. */
const IN_LINE = 1e-6
const NO_LENGTH = 1e-12

const hinge = newVec3()
const turn = newQuat()

export function measureLimb(limb: Limb, pose: PoseBuffer, out: LimbShape): LimbShape {
  measureBones(limb, pose, out)
  pose.rotationOf(limb.upper, out.upperRotation)
  if (Math.min(out.upperLength, out.lowerLength, out.span) <= NO_LENGTH) borrowDirections(out)
  if (out.flexCosine > MEANT_TO_COSINE || out.flexSine < IN_LINE) {
    vec3.transformQuat(hinge, limb.hingeInUpper, out.upperRotation)
    if (out.flexSine < IN_LINE) unitAcross(out.planeNormal, hinge, out.upperDirection)
    else measureSkew(out)
  }
  findBend(out)
  return out
}

/** Brings a shape up to date, where only joints above the limb have turned since it was measured. */
export function carryShape(limb: Limb, pose: PoseBuffer, shape: LimbShape): void {
  if (!pose.isEven(limb.upper)) {
    measureLimb(limb, pose, shape)
    return
  }
  const { root, end, axis, upperDirection, lowerDirection, planeNormal, upperRotation } = shape
  turnSince(turn, upperRotation, pose.turned(limb.upper))
  pose.rotationOf(limb.upper, upperRotation)
  pose.positionOf(limb.upper, root)
  vec3.transformQuat(axis, axis, turn)
  vec3.transformQuat(upperDirection, upperDirection, turn)
  vec3.transformQuat(lowerDirection, lowerDirection, turn)
  vec3.transformQuat(planeNormal, planeNormal, turn)
  for (let i = 0; i < 3; i++) end[i] = root[i] + axis[i] * shape.span
  findBend(shape)
}

function measureBones({ upper, lower, end }: Limb, pose: PoseBuffer, out: LimbShape): void {
  const tip = pose.placed(end)
  const middle = pose.placed(lower)
  const root = pose.placed(upper)
  const upperX = middle.x - root.x
  const upperY = middle.y - root.y
  const upperZ = middle.z - root.z
  const lowerX = tip.x - middle.x
  const lowerY = tip.y - middle.y
  const lowerZ = tip.z - middle.z
  const crossX = upperY * lowerZ - upperZ * lowerY
  const crossY = upperZ * lowerX - upperX * lowerZ
  const crossZ = upperX * lowerY - upperY * lowerX
  const upperLength = lengthOf(upperX, upperY, upperZ)
  const lowerLength = lengthOf(lowerX, lowerY, lowerZ)
  const span = lengthOf(upperX + lowerX, upperY + lowerY, upperZ + lowerZ)
  const area = lengthOf(crossX, crossY, crossZ)
  const perUpper = 1 / upperLength
  const perLower = 1 / lowerLength
  const perSpan = 1 / span
  const perArea = 1 / area
  setVec3(out.root, root.x, root.y, root.z)
  setVec3(out.end, tip.x, tip.y, tip.z)
  setVec3(out.upperDirection, upperX * perUpper, upperY * perUpper, upperZ * perUpper)
  setVec3(out.lowerDirection, lowerX * perLower, lowerY * perLower, lowerZ * perLower)
  setVec3(out.axis, (upperX + lowerX) * perSpan, (upperY + lowerY) * perSpan, (upperZ + lowerZ) * perSpan)
  setVec3(out.planeNormal, crossX * perArea, crossY * perArea, crossZ * perArea)
  out.upperLength = upperLength
  out.lowerLength = lowerLength
  out.span = span
  out.flexCosine = (upperX * lowerX + upperY * lowerY + upperZ * lowerZ) * perUpper * perLower
  out.flexSine = area * perUpper * perLower
  out.skewCosine = 1
  out.skewSine = 0
}

/** A bone of no length borrows its direction, so that what follows stays finite and depends on this pose alone. */
function borrowDirections(shape: LimbShape): void {
  const { root, end, axis, upperDirection, lowerDirection } = shape
  if (shape.upperLength <= NO_LENGTH) directionBetween(vec3.set(upperDirection, 0, -1, 0) as Vec3, root, end)
  if (shape.lowerLength <= NO_LENGTH) vec3.copy(lowerDirection, upperDirection)
  if (shape.span <= NO_LENGTH) vec3.copy(axis, upperDirection)
  shape.flexCosine = Math.sign(vec3.dot(upperDirection, lowerDirection))
  shape.flexSine = 0
}

/** The way that the joint points, turned back about the axis by the skew. */
function findBend({ planeNormal: normal, axis, bend, skewCosine, skewSine }: LimbShape): void {
  bend[0] = skewCosine * (axis[1] * normal[2] - axis[2] * normal[1]) + skewSine * normal[0]
  bend[1] = skewCosine * (axis[2] * normal[0] - axis[0] * normal[2]) + skewSine * normal[1]
  bend[2] = skewCosine * (axis[0] * normal[1] - axis[1] * normal[0]) + skewSine * normal[2]
}

/** The angle about the upper bone, from the hinge to the normal of the plane in which the limb is bent. */
function measureSkew(shape: LimbShape): void {
  const { upperDirection: upper, planeNormal: normal } = shape
  const cosine = hinge[0] * normal[0] + hinge[1] * normal[1] + hinge[2] * normal[2]
  const sine =
    upper[0] * (hinge[1] * normal[2] - hinge[2] * normal[1]) +
    upper[1] * (hinge[2] * normal[0] - hinge[0] * normal[2]) +
    upper[2] * (hinge[0] * normal[1] - hinge[1] * normal[0])
  const length = Math.sqrt(cosine * cosine + sine * sine)
  if (length < NO_LENGTH) return
  shape.skewCosine = cosine / length
  shape.skewSine = sine / length
  if (shape.flexCosine >= MEANT_FROM_COSINE) return
  const radians = shape.skewRadians * (1 - smoothstep(MEANT_FLEX_FROM, MEANT_FLEX_TO, shape.flexRadians))
  shape.skewCosine = Math.cos(radians)
  shape.skewSine = Math.sin(radians)
}
