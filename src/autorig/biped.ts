// How believable pairs of limbs are as the arms and legs of one upright body.
import { vec3 } from 'gl-matrix'
import { angleBetween, Y_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { angleBetweenLines, cross, direction, distanceAlong, offset, scaled, unit } from '../math/vectors.ts'
import { commonCarrier, skinTipOf } from './bones.ts'
import { doubtAbove, doubtBelow, doubtOfRatio, type Norm } from './doubt.ts'
import { type LimbPair, overlap, sidewaysOf } from './limb-pair.ts'
import { extentBeyond, type Outline } from './outline.ts'

export interface Biped {
  kind: 'biped'
  /** At least one of the two is there. */
  arms: LimbPair | null
  legs: LimbPair | null
  upInFile: Readonly<Vec3>
  doubt: number
}

const degrees = (usual: number, spread: number): Norm => ({
  usual: usual * RADIANS_PER_DEGREE,
  spread: spread * RADIANS_PER_DEGREE,
})
const LEGS_OFF_DOWN = degrees(15, 35)
/** A foot turns a corner, where the panel of a coat runs straight on. */
const FOOT_OFF_SHIN = degrees(35, 20)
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
/** The sine of the trunk's slope. */
const LEAST_RISE = -0.2
/** Arms and legs that meet far from the hips may be of two copies of one skeleton. */
const DOUBT = { hipsFarOff: 1, notYUp: 1, oddUp: 5, leaning: 5, missingPair: 17 }

export function asBiped(arms: LimbPair, legs: LimbPair, outline: Outline): Biped | null {
  if (overlap(arms, legs)) return null
  const trunk = direction(legs.rootInFile, arms.rootInFile)
  const trunkLength = vec3.distance(legs.rootInFile, arms.rootInFile)
  const upInFile = direction(legs.tipInFile, arms.rootInFile)
  const chestInFile = arms.twins[0][0].parent?.inFile ?? arms.rootInFile
  const offSpine = Math.abs(distanceAlong(unit(cross(sidewaysOf(arms), trunk)), chestInFile, arms.rootInFile))
  const hips = commonCarrier([arms.upper[0], legs.upper[0]])
  const offHips = hips ? Math.min(vec3.distance(hips.inFile, legs.rootInFile) / legs.length, 1) : 1
  // A raptor's trunk lies level, so only the file's own up shows that it stands.
  const leaning = trunk[1] > LEAST_RISE ? DOUBT.leaning + doubtOfStanding(legs, Y_AXIS, outline) : Infinity
  const proportions = [
    doubtOfRatio(arms.length / legs.length, ARM_OVER_LEG),
    doubtOfRatio(trunkLength / legs.length, TRUNK_OVER_LEG),
  ]
  const doubt =
    arms.doubt +
    legs.doubt +
    DOUBT.hipsFarOff * offHips +
    Math.min(doubtOfStanding(legs, trunk, outline), leaning) +
    doubtAbove(angleBetweenLines(sidewaysOf(arms), sidewaysOf(legs)), SHOULDERS_OFF_HIPS) +
    doubtAbove(Math.PI / 2 - angleBetweenLines(trunk, sidewaysOf(legs)), TRUNK_OFF_MIDLINE) +
    // Stubby legs are one oddity, though they upset both.
    Math.max(...proportions) +
    doubtBelow(extentBeyond(arms.rootInFile, trunk, outline) / trunkLength, BODY_ABOVE_SHOULDERS) +
    doubtAbove(offSpine / trunkLength, SHOULDERS_OFF_SPINE) +
    doubtOfUp(upInFile)
  return { kind: 'biped', arms, legs, upInFile, doubt }
}

/** A bird, a mermaid or a first-person pair of arms. With no trunk to go by, the file's own up is trusted. */
export function asHalfBiped(pair: LimbPair, outline: Outline): Biped | null {
  const half = { kind: 'biped', arms: null, legs: null, upInFile: Y_AXIS } as const
  const doubt = pair.doubt + DOUBT.missingPair
  if (!pair.end) return null
  // Any two tentacles have the shape of arms, so it takes fingers or names to outweigh all doubt.
  if (pair.type === 'arm') return pair.doubt < 0 ? { ...half, arms: pair, doubt } : null
  const isUnderBody = distanceAlong(Y_AXIS, pair.tipInFile, pair.rootInFile) > pair.length / 2
  return isUnderBody ? { ...half, legs: pair, doubt: doubt + doubtOfStanding(pair, Y_AXIS, outline) } : null
}

/** Files have Y up, or else Z. */
function doubtOfUp([x, y]: Vec3): number {
  if (y > Math.SQRT1_2) return 0
  return y < -Math.SQRT1_2 || Math.abs(x) > Math.SQRT1_2 ? DOUBT.oddUp : DOUBT.notYUp
}

function doubtOfStanding(legs: LimbPair, up: Readonly<Vec3>, outline: Outline): number {
  const legsUp = direction(legs.tipInFile, legs.rootInFile)
  const belowFeet = extentBeyond(legs.tipInFile, scaled(up, -1), outline)
  return (
    doubtAbove(angleBetween(legsUp, up), LEGS_OFF_DOWN) +
    doubtAbove(belowFeet / legs.length, BODY_BELOW_FEET) +
    doubtBelow(footAngleOf(legs), FOOT_OFF_SHIN)
  )
}

function footAngleOf({ lower, end, twins }: LimbPair): number {
  if (!end) return 0
  const toes = skinTipOf(twins[twins.length - 1][0])
  return angleBetween(offset(lower[0].inFile, end[0].inFile), offset(end[0].inFile, toes))
}
