// Where an elbow or a knee faces when nobody says otherwise. Right limbs are mirrored into left ones.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, rotateAbout, shortestTurn, turnBetween, unitAcross, unrotate } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { BEND_WEIGHTS } from './bend-weights.ts'

export type Build = { type: 'arm' | 'leg'; side: 'left' | 'right' }

interface Habit {
  /** The middle of a left limb's range. Any field of bends must flip somewhere, and this one does so just opposite. */
  home: Vec3
  /** Which way the joint faces when the limb points at `home`, before the fitted swivel. */
  bendAtHome: Vec3
  /** How far the end's turn can swing a left limb, left-handedly and right-handedly about its axis. */
  followRadians: [leftHanded: number, rightHanded: number]
}

function habit(home: Vec3, bend: Vec3, leftHandedDegrees: number, rightHandedDegrees: number): Habit {
  vec3.normalize(home, home)
  return {
    home,
    bendAtHome: unitAcross(bend, bend, home),
    followRadians: [leftHandedDegrees * RADIANS_PER_DEGREE, rightHandedDegrees * RADIANS_PER_DEGREE],
  }
}

const HABITS: Record<Build['type'], Habit> = {
  // A left-handed swing takes a left elbow toward the ribs, so it has less room.
  arm: habit([0.6, -0.15, 0.78], [0.5, -0.8, -0.5], 35, 70),
  leg: habit([0, -0.9, 0.44], [0, 0, 1], 60, 60),
}

const direction = newVec3()
const hinge = newVec3()
const turn = newQuat()
const terms = new Float64Array(9)

/**
 * The bend for a limb that points along `axisInScene`, on a trunk that is turned from rest by `trunkTurn`.
 * `extension` is the distance to the target over the limb's length.
 */
export function naturalBend(
  out: Vec3,
  build: Build,
  axisInScene: Readonly<Vec3>,
  extension: number,
  trunkTurn: Readonly<Quat>,
): Vec3 {
  const { home, bendAtHome } = HABITS[build.type]
  const mirror = build.side === 'left' ? 1 : -1
  unrotate(direction, axisInScene, trunkTurn)
  direction[0] *= mirror
  vec3.transformQuat(out, bendAtHome, shortestTurn(turn, home, direction))
  setDirectionTerms(direction)
  rotateAbout(out, out, direction, weighTerms(BEND_WEIGHTS[build.type].direction, extension))
  out[0] *= mirror
  vec3.transformQuat(out, out, trunkTurn)
  return out
}

/**
 * How far a limb that bends toward `bendInScene` swings round its axis, in radians,
 * when the end is turned away from where the lower bone carries it.
 */
export function swivelForEndTurn(
  build: Build,
  axisInScene: Readonly<Vec3>,
  bendInScene: Readonly<Vec3>,
  extension: number,
  carriedTurn: Readonly<Quat>,
  endTurn: Readonly<Quat>,
): number {
  const mirror = build.side === 'left' ? 1 : -1
  turnBetween(turn, carriedTurn, endTurn)
  vec3.cross(hinge, bendInScene, axisInScene)
  const aboutAxis = mirror * vec3.dot(turn, axisInScene)
  const aboutBend = mirror * vec3.dot(turn, bendInScene)
  setTurnTerms(aboutAxis, aboutBend, vec3.dot(turn, hinge), turn[3])
  const radians = weighTerms(BEND_WEIGHTS[build.type].turn, extension)
  const limit = HABITS[build.type].followRadians[radians < 0 ? 0 : 1]
  return mirror * limit * Math.tanh(radians / limit)
}

/** A polynomial in the direction is smooth all over the sphere, so it adds no flip of its own. */
function setDirectionTerms(directionInTrunk: Readonly<Vec3>): void {
  const outward = directionInTrunk[0]
  const up = directionInTrunk[1]
  const forward = directionInTrunk[2]
  terms[0] = 1
  terms[1] = outward
  terms[2] = up
  terms[3] = forward
  terms[4] = outward * up
  terms[5] = outward * forward
  terms[6] = up * forward
  terms[7] = outward * outward
  terms[8] = forward * forward
}

/**
 * These products of a quaternion's parts span its matrix less the identity: zero for no turn, and with no leap at half
 * a turn. The first four vanish for a turn about the hinge. A leg weighs only those, so a flexed ankle moves no knee.
 */
function setTurnTerms(aboutAxis: number, aboutBend: number, aboutHinge: number, w: number): void {
  terms[0] = w * aboutAxis
  terms[1] = w * aboutBend
  terms[2] = aboutHinge * aboutAxis
  terms[3] = aboutHinge * aboutBend
  terms[4] = w * aboutHinge
  terms[5] = aboutAxis * aboutBend
  terms[6] = aboutAxis * aboutAxis
  terms[7] = aboutBend * aboutBend
  terms[8] = aboutHinge * aboutHinge
}

function weighTerms(weights: readonly (readonly number[])[], extension: number): number {
  // A limb of no length has no extension to speak of, and counts as straight.
  const fold = Number.isNaN(extension) ? 0 : 1 - clamp(extension, 0, 1)
  let radians = 0
  for (let i = 0; i < weights.length; i++) radians += terms[i] * (weights[i][0] + fold * weights[i][1])
  return radians
}
