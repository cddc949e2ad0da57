import { quat, vec3 } from 'gl-matrix'
import {
  angleAbout,
  directionBetween,
  newQuat,
  newVec3,
  rotateAbout,
  shortestTurn,
  unitAcross,
  X_AXIS,
} from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { LEAST_BONE_METRES } from './bone-line.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { wholeTurnOf } from './rest-turn.ts'
import { turnOfVector, turnVectorBetween } from './turn-vector.ts'

/** A hock bent beyond this range folds on in its own plane. One short of it may point anywhere. */
const MEANT_FLEX_FROM = 8 * RADIANS_PER_DEGREE
const MEANT_FLEX_TO = 16 * RADIANS_PER_DEGREE
const MOST_FLEX = 160 * RADIANS_PER_DEGREE

const hip = newVec3()
const knee = newVec3()
const hock = newVec3()
const foot = newVec3()
const shank = newVec3()
const cannon = newVec3()
const hinge = newVec3()
const ownBend = newVec3()
const bend = newVec3()
const kneeToFoot = newVec3()
const kneeToMovedFoot = newVec3()
const turn = newQuat()
const otherTurn = newQuat()

/**
 * Flexes the hock by its share of the way to the target, and leaves the rest to a two-bone solve of hip, knee and foot.
 * The share is a pantograph's: in a running animal the thigh and the cannon bone stay nearly parallel.
 * `kneeSense` is -1 for a leg whose first bend points back, as a foreleg's does.
 */
export function foldHindLeg(
  joints: readonly number[],
  targetInScene: Readonly<Vec3>,
  pose: PoseBuffer,
  kneeSense = 1,
): void {
  const thighLength = vec3.distance(pose.positionOf(joints[0], hip), pose.positionOf(joints[1], knee))
  const shankLength = directionBetween(shank, knee, pose.positionOf(joints[2], hock))
  const cannonLength = directionBetween(cannon, hock, pose.positionOf(joints[3], foot))
  if (Math.min(shankLength, cannonLength) < LEAST_BONE_METRES) return
  const distance = vec3.distance(hip, targetInScene)
  const ownFlex = Math.min(flexToSpan(thighLength + cannonLength, shankLength, vec3.distance(hip, foot)), MOST_FLEX)
  const flex = Math.min(flexToSpan(thighLength + cannonLength, shankLength, distance), MOST_FLEX)

  turnVectorBetween(ownBend, shank, cannon)
  findHinge(joints[1], kneeSense, pose)
  if (flex < ownFlex) vec3.scale(bend, ownBend, flex / ownFlex)
  else if (flex === ownFlex) vec3.copy(bend, ownBend)
  else vec3.lerp(bend, ownBend, vec3.scale(bend, hinge, Math.PI), (flex - ownFlex) / (Math.PI - ownFlex))

  // The thigh, the line from knee to foot and the line to the target must still make a triangle.
  const leastRadians = flexToSpan(shankLength, cannonLength, distance + thighLength)
  const mostRadians = flexToSpan(shankLength, cannonLength, Math.abs(distance - thighLength))
  const radians = clamp(vec3.length(bend), leastRadians, mostRadians)
  turnOfVector(turn, vec3.length(bend) > 0 ? (vec3.normalize(bend, bend) as Vec3) : hinge, radians)
  quat.multiply(turn, turn, turnOfVector(otherTurn, ownBend, -1))
  pose.turnBy(joints[2], turn)

  // The knee gives way by as much, or the two-bone solve would take it to be bent backward.
  directionBetween(vec3.copy(kneeToFoot, shank) as Vec3, knee, foot)
  directionBetween(vec3.copy(kneeToMovedFoot, shank) as Vec3, knee, pose.positionOf(joints[3], foot))
  pose.turnBy(joints[1], shortestTurn(turn, kneeToMovedFoot, kneeToFoot))
}

/** The flex, in radians, at which two bones span a distance, or come nearest to it. */
function flexToSpan(upperLength: number, lowerLength: number, span: number): number {
  return Math.acos(clamp((span ** 2 - upperLength ** 2 - lowerLength ** 2) / (2 * upperLength * lowerLength), -1, 1))
}

/** At rest a knee flexes about X, and a hock the other way. */
function findHinge(kneeJoint: number, kneeSense: number, pose: PoseBuffer): void {
  vec3.transformQuat(hinge, X_AXIS, wholeTurnOf(kneeJoint, pose, turn))
  unitAcross(hinge, vec3.scale(hinge, hinge, -kneeSense) as Vec3, shank)
  const belief = smoothstep(MEANT_FLEX_FROM, MEANT_FLEX_TO, vec3.length(ownBend))
  rotateAbout(hinge, hinge, shank, belief * angleAbout(hinge, ownBend, shank))
}
