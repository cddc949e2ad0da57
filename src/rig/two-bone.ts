import { quat, vec3 } from 'gl-matrix'
import {
  directionBetween,
  newQuat,
  newVec3,
  rotateAbout,
  turnBetween,
  turnFromAxes,
  unitAcross,
} from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { type Limb, LimbShape, measureLimb } from './limb.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** By this much flex at the latest, a limb that started skewed bends about its hinge alone. */
const TRUE_HINGE_FLEX = 60 * RADIANS_PER_DEGREE
const LEAST_SKEW_FADE = 2 * RADIANS_PER_DEGREE
const ORIGIN: Readonly<Vec3> = [0, 0, 0]
const LANDED_METRES = 1e-6
const MOST_SETTLING_PASSES = 12

const axis = newVec3()
const bend = newVec3()
const normal = newVec3()
const hinge = newVec3()
const upperDirection = newVec3()
const offAxis = newVec3()
const landed = newVec3()
const turn = newQuat()
const otherTurn = newQuat()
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
  const { upperLength, lowerLength, flexRadians, skewRadians } = shape
  const distance = directionBetween(vec3.copy(axis, shape.axis) as Vec3, shape.root, targetInScene)
  const lengthProduct = 2 * upperLength * lowerLength
  const flexCosine = lengthProduct > 0 ? (distance ** 2 - upperLength ** 2 - lowerLength ** 2) / lengthProduct : 1
  const cosine = clamp(flexCosine, -1, 1)
  const flex = Math.acos(cosine)

  // The starting skew is kept at first, so that a touched limb does not jump, and fades as the limb bends further.
  const skewGoneAt = Math.min(1.5 * flexRadians + LEAST_SKEW_FADE, TRUE_HINGE_FLEX)
  const skew = skewRadians * (1 - smoothstep(flexRadians, skewGoneAt, flex))
  rotateAbout(hinge, shape.planeNormal, shape.upperDirection, skew - skewRadians)

  quat.setAxisAngle(otherTurn, shape.planeNormal, -flexRadians)
  quat.multiply(turn, quat.setAxisAngle(turn, hinge, flex), otherTurn)
  pose.turnBy(limb.lower, turn)

  rotateAbout(bend, unitAcross(bend, bendInScene, axis), axis, skew)
  vec3.cross(normal, bend, axis)
  vec3.scale(offAxis, bend, lowerLength * Math.sqrt(1 - cosine * cosine))
  vec3.scaleAndAdd(offAxis, offAxis, axis, upperLength + lowerLength * cosine)
  // A limb that is folded right back on a bone of its own length stands square to its axis.
  directionBetween(vec3.copy(upperDirection, lengthProduct > 0 ? bend : axis) as Vec3, ORIGIN, offAxis)
  turnFromAxes(otherTurn, shape.upperDirection, hinge)
  pose.turnBy(limb.upper, turnBetween(turn, otherTurn, turnFromAxes(turn, upperDirection, normal)))
}

/** Under an unevenly scaled node, bones change length as they turn. Solving again from there closes the gap. */
export function settleOnTarget(limb: Limb, targetInScene: Readonly<Vec3>, pose: PoseBuffer): void {
  for (let pass = 0; pass < MOST_SETTLING_PASSES; pass++) {
    measureLimb(limb, pose, settling)
    solveTwoBone(limb, settling, targetInScene, settling.bend, pose)
    if (vec3.distance(pose.positionOf(limb.end, landed), settling.end) < LANDED_METRES) return
  }
}

/** The distance that a chain spans when asked for `distance`. Over the last `softness` of its reach it falls behind. */
export function softenedDistance(distance: number, reach: number, softness: number): number {
  const softRange = softness * reach
  const beyond = distance - (reach - softRange)
  return softRange > 0 && beyond > 0 ? reach - softRange * Math.exp(-beyond / softRange) : distance
}

/** A soft chain is never quite straight. This many soft ranges out, it is as good as. */
const MOST_SOFT_RANGES = 8

/** The distance that is softened to `span`. */
export function distanceSoftenedTo(span: number, reach: number, softness: number): number {
  const softRange = softness * reach
  if (!(softRange > 0 && span > reach - softRange)) return span
  return reach - softRange + softRange * Math.min(-Math.log(Math.max(reach - span, 0) / softRange), MOST_SOFT_RANGES)
}
