import { vec3 } from 'gl-matrix'
import { measureBetween, newQuat, newVec3, turnBetweenAxes, unitAcross } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Limb } from './limb.ts'
import { LimbShape, measureLimb } from './limb-shape.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** By this much flex at the latest, a limb that started skewed bends about its hinge alone. */
const TRUE_HINGE_FLEX = 60 * RADIANS_PER_DEGREE
const TRUE_HINGE_COSINE = Math.cos(TRUE_HINGE_FLEX)
const LEAST_SKEW_FADE = 2 * RADIANS_PER_DEGREE
const NO_LENGTH = 1e-12
const LANDED_METRES = 1e-6
const MOST_SETTLING_PASSES = 12

/** The limb as it is to lie. */
const wanted = new LimbShape()
/** What the lower bone is to flex about, before the upper one is turned. */
const hinge = newVec3()
const landed = newVec3()
const turn = newQuat()
const settling = new LimbShape()

/**
 * Bends upper and lower so that the end lands on the target, or as near as their lengths allow,
 * with the elbow or knee facing along `bendInScene`. `shape` is the limb as it lies in `pose` now.
 */
export function solveTwoBone(
  limb: Limb,
  shape: LimbShape,
  targetInScene: Readonly<Vec3>,
  bendInScene: Readonly<Vec3>,
  pose: PoseBuffer,
): void {
  findFlex(shape, targetInScene)
  pose.turnBy(limb.lower, flexingTurn(shape))
  unitAcross(wanted.bend, bendInScene, wanted.axis)
  layUpper(shape)
  pose.turnBy(limb.upper, turnBetweenAxes(turn, shape.upperDirection, hinge, wanted.upperDirection, wanted.planeNormal))
}

/** The wanted axis, flex and skew. */
function findFlex(shape: LimbShape, targetInScene: Readonly<Vec3>): void {
  const { upperLength, lowerLength } = shape
  const span = measureBetween(wanted.axis, shape.root, targetInScene).distance
  if (span <= NO_LENGTH) vec3.copy(wanted.axis, shape.axis)
  const lengthProduct = 2 * upperLength * lowerLength
  const excess = span * span - upperLength * upperLength - lowerLength * lowerLength
  const cosine = lengthProduct > 0 ? clamp(excess / lengthProduct, -1, 1) : 1
  wanted.flexCosine = cosine
  wanted.flexSine = Math.sqrt(1 - cosine * cosine)
  wanted.skewCosine = 1
  wanted.skewSine = 0
  if (cosine > TRUE_HINGE_COSINE) keepSkew(shape)
}

/** The starting skew is kept at first, so that a touched limb does not jump, and fades as the limb bends further. */
function keepSkew({ flexRadians, skewRadians }: LimbShape): void {
  const goneAt = Math.min(1.5 * flexRadians + LEAST_SKEW_FADE, TRUE_HINGE_FLEX)
  const radians = skewRadians * (1 - smoothstep(flexRadians, goneAt, wanted.flexRadians))
  wanted.skewCosine = Math.cos(radians)
  wanted.skewSine = Math.sin(radians)
}

/** Straightens the lower bone, then flexes it about `hinge`: the present one, turned by the change in skew. */
function flexingTurn(shape: LimbShape): Quat {
  const { planeNormal: normal, upperDirection: upper } = shape
  const cosine = wanted.skewCosine * shape.skewCosine + wanted.skewSine * shape.skewSine
  const sine = wanted.skewSine * shape.skewCosine - wanted.skewCosine * shape.skewSine
  // These are in the ratio of each half angle's sine and cosine, in whichever form is the more exact.
  const fromSine = shape.flexCosine > 0 ? shape.flexSine : 1 - shape.flexCosine
  const fromCosine = shape.flexCosine > 0 ? 1 + shape.flexCosine : shape.flexSine
  const toSine = wanted.flexCosine > 0 ? wanted.flexSine : 1 - wanted.flexCosine
  const toCosine = wanted.flexCosine > 0 ? 1 + wanted.flexCosine : wanted.flexSine
  hinge[0] = cosine * normal[0] + sine * (upper[1] * normal[2] - upper[2] * normal[1])
  hinge[1] = cosine * normal[1] + sine * (upper[2] * normal[0] - upper[0] * normal[2])
  hinge[2] = cosine * normal[2] + sine * (upper[0] * normal[1] - upper[1] * normal[0])
  // The product of the two turns. The cross product of their axes lies along the upper bone.
  const ofHinge = toSine * fromCosine
  const ofNormal = -toCosine * fromSine
  const ofUpper = toSine * fromSine * sine
  turn[0] = ofHinge * hinge[0] + ofNormal * normal[0] + ofUpper * upper[0]
  turn[1] = ofHinge * hinge[1] + ofNormal * normal[1] + ofUpper * upper[1]
  turn[2] = ofHinge * hinge[2] + ofNormal * normal[2] + ofUpper * upper[2]
  turn[3] = toCosine * fromCosine + toSine * fromSine * cosine
  return turn
}

/** The wanted direction of the upper bone, and the normal of the plane that the two bones are to lie in. */
function layUpper({ upperLength, lowerLength }: LimbShape): void {
  const { axis, bend, upperDirection, planeNormal, skewCosine, skewSine } = wanted
  // The joint points along the bend, turned about the axis by the skew.
  const x = skewCosine * bend[0] + skewSine * (axis[1] * bend[2] - axis[2] * bend[1])
  const y = skewCosine * bend[1] + skewSine * (axis[2] * bend[0] - axis[0] * bend[2])
  const z = skewCosine * bend[2] + skewSine * (axis[0] * bend[1] - axis[1] * bend[0])
  planeNormal[0] = y * axis[2] - z * axis[1]
  planeNormal[1] = z * axis[0] - x * axis[2]
  planeNormal[2] = x * axis[1] - y * axis[0]

  const aside = lowerLength * wanted.flexSine
  const along = upperLength + lowerLength * wanted.flexCosine
  const span = Math.sqrt(aside * aside + along * along)
  // A limb that is folded right back on a bone of its own length stands square to its axis.
  const sine = span > NO_LENGTH ? aside / span : Math.sign(upperLength * lowerLength)
  const cosine = span > NO_LENGTH ? along / span : 1 - sine
  upperDirection[0] = cosine * axis[0] + sine * x
  upperDirection[1] = cosine * axis[1] + sine * y
  upperDirection[2] = cosine * axis[2] + sine * z
}

/** Under an unevenly scaled node, bones change length as they turn. Solving again from there closes the gap. */
export function settleOnTarget(limb: Limb, targetInScene: Readonly<Vec3>, pose: PoseBuffer): void {
  for (let pass = 0; pass < MOST_SETTLING_PASSES; pass++) {
    measureLimb(limb, pose, settling)
    solveTwoBone(limb, settling, targetInScene, settling.bend, pose)
    if (vec3.distance(pose.positionOf(limb.end, landed), settling.end) < LANDED_METRES) return
  }
}
