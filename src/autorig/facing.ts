// Which way a body faces, and so which of each pair of limbs is the left one.
import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, shortestTurn, turnFromAxes, unitAcross, X_AXIS, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { cross, direction, distanceAlong, offset, offsetFromSegment, scaled } from '../math/vectors.ts'
import { votesOfQuadruped } from './animal-front.ts'
import type { Biped } from './biped.ts'
import { type Body, pairsOf } from './body.ts'
import { type BoneTree, skinTipOf } from './bones.ts'
import { type LimbPair, sidewaysOf } from './limb-pair.ts'
import { sideNamedIn } from './names.ts'

export interface Facing {
  /** These two are unit vectors at right angles. */
  leftInFile: Vec3
  upInFile: Vec3
  /** Whether little tells its front from its back. */
  isGuess: boolean
}

/** A sign of which way is forward. It has its whole say once it measures `clearAt` of the limb's length. */
interface Cue {
  say: number
  clearAt: number
}

const TOES_AHEAD: Cue = { say: 6, clearAt: 0.1 }
const KNEES_AHEAD: Cue = { say: 1.5, clearAt: 0.05 }
const ELBOWS_BEHIND: Cue = { say: 1, clearAt: 0.1 }
const SAY_OF_SIDE_NAMES = 1.5
const SAY_OF_FILE_AXES = 1
const SURE_VOTES = 2
/** A body this near to one of the file's axes is posed off it; one farther off was saved turned. */
const POSED_LEAN_RADIANS = 35 * RADIANS_PER_DEGREE
const POSED_TURN_RADIANS = 20 * RADIANS_PER_DEGREE
const FILE_AXES = [X_AXIS, Y_AXIS, Z_AXIS].flatMap((axis) => [scaled(axis, 1), scaled(axis, -1)])

export function facingOf(tree: BoneTree, body: Body): Facing {
  const upInFile = upOf(body)
  const [pair] = pairsOf(body).toReversed()
  const sideways = levelled(sidewaysOf(pair), upInFile)
  const forward = cross(sideways, upInFile)

  const zOnceUpright = vec3.transformQuat(newVec3(), Z_AXIS, shortestTurn(newQuat(), Y_AXIS, upInFile))
  const votes =
    SAY_OF_FILE_AXES * vec3.dot(forward, zOnceUpright) +
    SAY_OF_SIDE_NAMES * votesOfSideNames(pair) +
    (body.kind === 'biped' ? votesOfBiped(body, forward) : votesOfQuadruped(tree, body, forward, upInFile))
  return { leftInFile: scaled(sideways, votes < 0 ? -1 : 1), upInFile, isGuess: Math.abs(votes) < SURE_VOTES }
}

/** For a body whose pairs are known to have the left limb first. */
export function facingOfKnown(body: Body): Facing {
  const upInFile = upOf(body)
  const [pair] = pairsOf(body).toReversed()
  return { leftInFile: levelled(sidewaysOf(pair), upInFile), upInFile, isGuess: false }
}

export const forwardOf = ({ leftInFile, upInFile }: Facing): Vec3 => cross(leftInFile, upInFile)

/** A raptor or a hunchback leans far forward, on legs that stand as the file's do. */
function upOf(body: Body): Vec3 {
  const legs = body.kind === 'biped' ? body.legs : null
  const ofLegs = legs && fileAxisNear(direction(legs.tipInFile, legs.rootInFile), POSED_TURN_RADIANS)
  if (ofLegs?.[1] === 1 && body.upInFile[1] > 0) return ofLegs
  return fileAxisNear(body.upInFile, POSED_LEAN_RADIANS) ?? ofLegs ?? [...body.upInFile]
}

function levelled(sideways: Vec3, upInFile: Vec3): Vec3 {
  const level = (vector: Vec3): Vec3 => unitAcross(newVec3(), vector, upInFile)
  return level(fileAxisNear(level(sideways), POSED_TURN_RADIANS) ?? sideways)
}

/** The turn that stands a body up, facing +Z. */
export function turnToScene({ leftInFile, upInFile }: Facing): Quat {
  const turn = turnFromAxes(newQuat(), leftInFile, upInFile)
  // Adding zero clears negative zeros, so that no turn at all is exactly the identity.
  return [...quat.conjugate(turn, turn)].map((part) => part + 0) as Quat
}

function votesOfBiped({ arms, legs }: Biped, forward: Vec3): number {
  const votesOfLegs = legs ? vote(TOES_AHEAD, legs, toesOf, forward) + vote(KNEES_AHEAD, legs, bendOf, forward) : 0
  return votesOfLegs - (arms ? vote(ELBOWS_BEHIND, arms, bendOf, forward) : 0)
}

function votesOfSideNames({ upper }: LimbPair): number {
  return (sideNamedIn(upper[0].words) - sideNamedIn(upper[1].words)) / 2
}

function vote(cue: Cue, pair: LimbPair, measure: (pair: LimbPair, side: number) => Vec3, forward: Vec3): number {
  const ahead = (vec3.dot(measure(pair, 0), forward) + vec3.dot(measure(pair, 1), forward)) / 2
  return cue.say * clamp(ahead / (cue.clearAt * pair.length), -1, 1)
}

function toesOf({ twins, end }: LimbPair, side: number): Vec3 {
  return end ? offset(end[side].inFile, skinTipOf(twins[twins.length - 1][side])) : newVec3()
}

function bendOf({ upper, lower, end }: LimbPair, side: number): Vec3 {
  return offsetFromSegment(lower[side].inFile, upper[side].inFile, end?.[side].inFile ?? skinTipOf(lower[side]))
}

/** Which of a pair, 0 or 1, is the left limb. */
export function leftOf({ upper }: LimbPair, { leftInFile }: Facing): number {
  return distanceAlong(leftInFile, upper[1].inFile, upper[0].inFile) > 0 ? 0 : 1
}

function fileAxisNear(vector: Readonly<Vec3>, withinRadians: number): Vec3 | undefined {
  return FILE_AXES.find((axis) => vec3.dot(axis, vector) > Math.cos(withinRadians))
}
