// Where an elbow or a knee faces when nobody says otherwise. Right limbs are mirrored into left ones.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnBetween, unitAcross, unrotate } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { BEND_WEIGHTS } from './bend-weights.ts'

export type LimbKind = { type: 'arm' | 'leg'; side: 'left' | 'right' }

/** Where a limb points, in scene space. */
export interface Heading {
  axis: Readonly<Vec3>
  /** The distance to the target, over the limb's length. */
  extension: number
  /** How far the limb is swung round its axis from its natural bend. */
  swivelRadians: number
  /** How much further the end's own turn swings it. */
  followRadians: number
}

export function headingAlong(axis: Readonly<Vec3>, extension: number): Heading {
  return { axis, extension, swivelRadians: 0, followRadians: 0 }
}

interface Habit {
  weights: (typeof BEND_WEIGHTS)[LimbKind['type']]
  /** The middle of a left limb's range. Any field of bends must flip somewhere, and this one does so just opposite. */
  home: Vec3
  /** Which way the joint faces when the limb points at `home`, before the fitted swivel. */
  bendAtHome: Vec3
  /** How far the end's turn can swing a left limb, left-handedly and right-handedly about its axis. */
  mostFollowRadians: [leftHanded: number, rightHanded: number]
}

function habit(weights: Habit['weights'], home: Vec3, bend: Vec3, followDegrees: Habit['mostFollowRadians']): Habit {
  vec3.normalize(home, home)
  return {
    weights,
    home,
    bendAtHome: unitAcross(bend, bend, home),
    mostFollowRadians: [followDegrees[0] * RADIANS_PER_DEGREE, followDegrees[1] * RADIANS_PER_DEGREE],
  }
}

// A left-handed swing takes a left elbow toward the ribs, so it has less room.
const ARM = habit(BEND_WEIGHTS.arm, [0.6, -0.15, 0.78], [0.5, -0.8, -0.5], [35, 70])
const LEG = habit(BEND_WEIGHTS.leg, [0, -0.9, 0.44], [0, 0, 1], [60, 60])
/** Keeps the bend finite for a limb that points exactly away from home. */
const LEAST_SQUARED_SUM = 1e-20

const direction = newVec3()
/** The bend at home, carried along to where the limb points. */
const bend = newVec3()
/** The sum of the weighed terms. */
const fitted = { radians: 0 }
const turn = newQuat()
const terms = new Float64Array(9)

/** The bend for a limb with this heading, on a trunk that is turned from rest by `trunkTurn`. */
export function naturalBend(out: Vec3, kind: LimbKind, heading: Heading, trunkTurn: Readonly<Quat>): Vec3 {
  carryFromHome(kind, heading, trunkTurn)
  const { axis } = heading
  const cosine = Math.cos(fitted.radians + heading.swivelRadians)
  const sine = Math.sin(fitted.radians + heading.swivelRadians)
  out[0] = cosine * bend[0] + sine * (axis[1] * bend[2] - axis[2] * bend[1])
  out[1] = cosine * bend[1] + sine * (axis[2] * bend[0] - axis[0] * bend[2])
  out[2] = cosine * bend[2] + sine * (axis[0] * bend[1] - axis[1] * bend[0])
  return out
}

/** Sets the heading's swivel to that for which `naturalBend` gives `bendInScene`. */
export function matchSwivel(
  heading: Heading,
  kind: LimbKind,
  bendInScene: Readonly<Vec3>,
  trunkTurn: Readonly<Quat>,
): void {
  carryFromHome(kind, heading, trunkTurn)
  const { axis } = heading
  const cosine = bend[0] * bendInScene[0] + bend[1] * bendInScene[1] + bend[2] * bendInScene[2]
  const sine =
    bendInScene[0] * (axis[1] * bend[2] - axis[2] * bend[1]) +
    bendInScene[1] * (axis[2] * bend[0] - axis[0] * bend[2]) +
    bendInScene[2] * (axis[0] * bend[1] - axis[1] * bend[0])
  const radians = Math.atan2(sine, cosine) - fitted.radians
  heading.swivelRadians = radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI))
}

/** Sets how far a limb that bends toward `bendInScene` follows an end that is turned from where it would carry it. */
export function followEndTurn(
  heading: Heading,
  kind: LimbKind,
  bendInScene: Readonly<Vec3>,
  carriedTurn: Readonly<Quat>,
  endTurn: Readonly<Quat>,
): void {
  const { weights, mostFollowRadians } = kind.type === 'arm' ? ARM : LEG
  setTurnTerms(kind, heading.axis, bendInScene, turnBetween(turn, carriedTurn, endTurn))
  weighTerms(weights.turn, heading)
  const limit = mostFollowRadians[fitted.radians < 0 ? 0 : 1]
  heading.followRadians = mirrorOf(kind) * limit * Math.tanh(fitted.radians / limit)
}

const mirrorOf = ({ side }: LimbKind): number => (side === 'left' ? 1 : -1)

/** Writes `bend`, and in `fitted` the swivel that people add to it in that direction. */
function carryFromHome(kind: LimbKind, heading: Heading, trunkTurn: Readonly<Quat>): void {
  const { weights, home, bendAtHome } = kind.type === 'arm' ? ARM : LEG
  const mirror = mirrorOf(kind)
  unrotate(direction, heading.axis, trunkTurn)
  direction[0] *= mirror
  // For a vector at right angles to `home`, the shortest turn to the direction is a reflection along their sum.
  const x = home[0] + direction[0]
  const y = home[1] + direction[1]
  const z = home[2] + direction[2]
  const along =
    (2 * (x * bendAtHome[0] + y * bendAtHome[1] + z * bendAtHome[2])) / (x * x + y * y + z * z + LEAST_SQUARED_SUM)
  bend[0] = (bendAtHome[0] - along * x) * mirror
  bend[1] = bendAtHome[1] - along * y
  bend[2] = bendAtHome[2] - along * z
  vec3.transformQuat(bend, bend, trunkTurn)
  setDirectionTerms(direction)
  weighTerms(weights.direction, heading)
  fitted.radians *= mirror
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
function setTurnTerms(kind: LimbKind, axis: Readonly<Vec3>, bend: Readonly<Vec3>, endTurn: Readonly<Quat>): void {
  const aboutAxis = mirrorOf(kind) * (endTurn[0] * axis[0] + endTurn[1] * axis[1] + endTurn[2] * axis[2])
  const aboutBend = mirrorOf(kind) * (endTurn[0] * bend[0] + endTurn[1] * bend[1] + endTurn[2] * bend[2])
  const aboutHinge =
    endTurn[0] * (bend[1] * axis[2] - bend[2] * axis[1]) +
    endTurn[1] * (bend[2] * axis[0] - bend[0] * axis[2]) +
    endTurn[2] * (bend[0] * axis[1] - bend[1] * axis[0])
  const w = endTurn[3]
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

function weighTerms({ straight, folded }: Habit['weights']['turn'], { extension }: Heading): void {
  // A limb of no length has no extension to speak of, and counts as straight.
  const fold = extension < 1 ? Math.min(1 - extension, 1) : 0
  let radians = 0
  for (let i = 0; i < straight.length; i++) radians += terms[i] * (straight[i] + fold * folded[i])
  fitted.radians = radians
}
