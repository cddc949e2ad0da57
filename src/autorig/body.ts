// Chooses, among all the twins of a skeleton, those that together make the likeliest body.
import { vec3 } from 'gl-matrix'
import { angleBetween, Y_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Chain } from '../rig/rig.ts'
import { type BoneTree, carries } from './bones.ts'
import { doubtAbove, doubtBelow, doubtOfRatio, likeliest, type Norm } from './doubt.ts'
import { type LimbPair, readAsLimbs, skinTipOf } from './limb-pair.ts'
import { findTwins } from './twins.ts'
import { cross, direction, distanceAlong, offset, scaled, sum, unit } from './vectors.ts'

export type Body = Biped | Quadruped

export interface Biped {
  kind: 'biped'
  /** At least one of the two is there. */
  arms: LimbPair | null
  legs: LimbPair | null
  upInFile: Readonly<Vec3>
  doubt: number
}

export interface Quadruped {
  kind: 'quadruped'
  /** In no order. */
  legs: [LimbPair, LimbPair]
  upInFile: Readonly<Vec3>
  doubt: number
}

const degrees = (usual: number, spread: number): Norm => ({
  usual: usual * RADIANS_PER_DEGREE,
  spread: spread * RADIANS_PER_DEGREE,
})
const LEGS_OFF_DOWN = degrees(15, 35)
const SHOULDERS_OFF_HIPS = degrees(15, 20)
const TRUNK_OFF_MIDLINE = degrees(10, 15)
const ARM_OVER_LEG: Norm = { usual: 0.75, spread: 1.6 }
const TRUNK_OVER_LEG: Norm = { usual: 0.65, spread: 1.7 }
/** Over the leg's length. A skirt stops short of the ground. */
const BODY_BELOW_FEET: Norm = { usual: 0.05, spread: 0.1 }
/** Over the trunk's length. Braids and ears have no head above them. */
const BODY_ABOVE_SHOULDERS: Norm = { usual: 0.3, spread: 0.15 }
/** Over the trunk's length. Wings and capes start behind the spine. */
const SHOULDERS_OFF_SPINE: Norm = { usual: 0.1, spread: 0.1 }
const DOUBT = { notYUp: 1, missingPair: 14, unbelievable: 30 }
/** What standing on all fours takes. The lengths are over the longer leg's. */
const ON_ALL_FOURS = { greatestSplay: 70 * RADIANS_PER_DEGREE, leastStride: 0.5, greatestLift: 0.3, greatestSlope: 0.6 }
const MOST = { pairsOfType: 16, outlinePoints: 512 }

export function findBody(tree: BoneTree): Body | null {
  const twins = findTwins(tree)
  const pairsOf = (type: Chain['type']): LimbPair[] =>
    twins
      .flatMap((lines) => readAsLimbs(lines, type) ?? [])
      .sort((a, b) => a.doubt - b.doubt)
      .slice(0, MOST.pairsOfType)
  const [allArms, allLegs] = [pairsOf('arm'), pairsOf('leg')]
  const outline = outlineOf(tree)
  const quadrupeds = allLegs.flatMap((a, i) => allLegs.slice(i + 1).flatMap((b) => asQuadruped(a, b, outline) ?? []))
  const bipeds = [
    ...allLegs.flatMap((legs) => allArms.flatMap((arms) => asBiped(arms, legs, outline) ?? [])),
    ...[...allLegs, ...allArms].flatMap((pair) => asHalfBiped(pair, outline) ?? []),
  ]
  return likeliest(quadrupeds) ?? likeliest(bipeds.filter(({ doubt }) => doubt < DOUBT.unbelievable))
}

/** The way from a pair's second limb to its first. */
export function sidewaysOf({ upper }: LimbPair): Vec3 {
  return direction(upper[1].inFile, upper[0].inFile)
}

function asBiped(arms: LimbPair, legs: LimbPair, outline: readonly Vec3[]): Biped | null {
  if (overlap(arms, legs)) return null
  const trunk = direction(legs.rootInFile, arms.rootInFile)
  const trunkLength = vec3.distance(legs.rootInFile, arms.rootInFile)
  const upInFile = direction(legs.tipInFile, arms.rootInFile)
  const chestInFile = arms.twins[0][0].parent?.inFile ?? arms.rootInFile
  const offSpine = Math.abs(distanceAlong(unit(cross(sidewaysOf(arms), trunk)), chestInFile, arms.rootInFile))
  const doubt =
    arms.doubt +
    legs.doubt +
    doubtOfStanding(legs, trunk, outline) +
    doubtAbove(angleBetweenLines(sidewaysOf(arms), sidewaysOf(legs)), SHOULDERS_OFF_HIPS) +
    doubtAbove(Math.PI / 2 - angleBetweenLines(trunk, sidewaysOf(legs)), TRUNK_OFF_MIDLINE) +
    doubtOfRatio(arms.length / legs.length, ARM_OVER_LEG) +
    doubtOfRatio(trunkLength / legs.length, TRUNK_OVER_LEG) +
    doubtBelow(extentBeyond(arms.rootInFile, trunk, outline) / trunkLength, BODY_ABOVE_SHOULDERS) +
    doubtAbove(offSpine / trunkLength, SHOULDERS_OFF_SPINE) +
    (upInFile[1] < Math.SQRT1_2 ? DOUBT.notYUp : 0)
  return { kind: 'biped', arms, legs, upInFile, doubt }
}

/** A bird, a mermaid or a first-person pair of arms. With no trunk to go by, the file's own up is trusted. */
function asHalfBiped(pair: LimbPair, outline: readonly Vec3[]): Biped | null {
  const half = { kind: 'biped', arms: null, legs: null, upInFile: Y_AXIS } as const
  const doubt = pair.doubt + DOUBT.missingPair
  if (!pair.end) return null
  // Any two tentacles have the shape of arms, so it takes fingers or names to outweigh all doubt.
  if (pair.type === 'arm') return pair.doubt < 0 ? { ...half, arms: pair, doubt } : null
  const isUnderBody = distanceAlong(Y_AXIS, pair.tipInFile, pair.rootInFile) > pair.length / 2
  return isUnderBody ? { ...half, legs: pair, doubt: doubt + doubtOfStanding(pair, Y_AXIS, outline) } : null
}

function asQuadruped(a: LimbPair, b: LimbPair, outline: readonly Vec3[]): Quadruped | null {
  const [aDown, bDown] = [a, b].map((pair) => offset(pair.rootInFile, pair.tipInFile))
  const down = unit(sum(aDown, bDown))
  const length = Math.max(vec3.length(aDown), vec3.length(bDown))
  const isOnAllFours =
    !overlap(a, b) &&
    angleBetween(aDown, bDown) < ON_ALL_FOURS.greatestSplay &&
    vec3.distance(a.rootInFile, b.rootInFile) > ON_ALL_FOURS.leastStride * length &&
    Math.abs(vec3.dot(direction(a.rootInFile, b.rootInFile), down)) < ON_ALL_FOURS.greatestSlope &&
    [a, b].every((pair) => extentBeyond(pair.tipInFile, down, outline) < ON_ALL_FOURS.greatestLift * length)
  return isOnAllFours ? { kind: 'quadruped', legs: [a, b], upInFile: scaled(down, -1), doubt: a.doubt + b.doubt } : null
}

function doubtOfStanding(legs: LimbPair, up: Readonly<Vec3>, outline: readonly Vec3[]): number {
  const legsUp = direction(legs.tipInFile, legs.rootInFile)
  const belowFeet = extentBeyond(legs.tipInFile, scaled(up, -1), outline)
  return doubtAbove(angleBetween(legsUp, up), LEGS_OFF_DOWN) + doubtAbove(belowFeet / legs.length, BODY_BELOW_FEET)
}

/** Points that sketch the body's extent. */
function outlineOf({ bones, isSkinned }: BoneTree): Vec3[] {
  const points = bones.filter((bone) => !isSkinned || bone.ownVertices > 0).map(skinTipOf)
  const stride = Math.ceil(points.length / MOST.outlinePoints)
  return points.filter((_, i) => i % stride === 0)
}

function extentBeyond(from: Vec3, axis: Vec3, outline: readonly Vec3[]): number {
  return outline.reduce((extent, point) => Math.max(extent, distanceAlong(axis, from, point)), 0)
}

function overlap(a: LimbPair, b: LimbPair): boolean {
  return a.upper.some((one) => b.upper.some((other) => carries(one, other) || carries(other, one)))
}

function angleBetweenLines(a: Vec3, b: Vec3): number {
  const radians = angleBetween(a, b)
  return Math.min(radians, Math.PI - radians)
}
