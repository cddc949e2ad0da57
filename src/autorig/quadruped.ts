// Whether two pairs of limbs stand on the same ground, with a trunk slung between them.
import { vec3 } from 'gl-matrix'
import { newVec3, unitAcross } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { angleBetweenLines, direction, distanceAlong, offset, scaled, sum } from '../math/vectors.ts'
import { type LimbPair, overlap, sidewaysOf } from './limb-pair.ts'
import { extentBeyond, type Outline } from './outline.ts'
import { type Couple, gapOf, middleOf } from './twins.ts'

export interface Quadruped {
  kind: 'quadruped'
  /** In no order. */
  legs: [LimbPair, LimbPair]
  upInFile: Readonly<Vec3>
  doubt: number
}

// These three are over a leg's length.
const LEAST_DROP = { standing: 0.6, sprawling: 0.3 }
const LEAST_TRUNK = 0.45
const MOST_BODY_BELOW_FEET = 0.3
/** Over the gap between the legs. Joints nearer together than this are of the pelvis or the shoulders. */
const LEAST_GAP = 0.75
/** A kangaroo's arms are not legs. */
const MOST_LEG_OVER_LEG = 2.2
/** Only one that is plainly the right way up may sprawl as a lizard does. */
const UPRIGHT_COSINE = Math.cos(10 * RADIANS_PER_DEGREE)
/** How far the trunk may be from level, and one pair of legs from square with the other. */
const MOST_SLANT_RADIANS = 35 * RADIANS_PER_DEGREE
/** A biped that reaches forward has limbs side by side too, but its legs carry on from its trunk. */
const LEAST_LEG_OFF_TRUNK_RADIANS = 45 * RADIANS_PER_DEGREE

/** A person's proportions may pick out any three of an animal's many joints, so its legs are measured whole. */
export function measuredWhole(pair: LimbPair): LimbPair {
  const reachOf = (couple: Couple): number => vec3.distance(middleOf(couple), pair.tipInFile)
  const top = pair.twins.find((couple) => couple === pair.upper || gapOf(couple) > LEAST_GAP * gapOf(pair.upper))
  return top ? { ...pair, rootInFile: middleOf(top), length: Math.max(pair.length, reachOf(top)) } : pair
}

export function asQuadruped(a: LimbPair, b: LimbPair, outline: Outline): Quadruped | null {
  const alongLegs = sum(offset(a.rootInFile, a.tipInFile), offset(b.rootInFile, b.tipInFile))
  const down = unitAcross(newVec3(), alongLegs, direction(a.tipInFile, b.tipInFile))
  const trunk = offset(a.rootInFile, b.rootInFile)
  const leastDrop = -down[1] > UPRIGHT_COSINE ? LEAST_DROP.sprawling : LEAST_DROP.standing
  const stands = ({ rootInFile, tipInFile, length }: LimbPair): boolean =>
    distanceAlong(down, rootInFile, tipInFile) > leastDrop * length &&
    angleBetweenLines(trunk, offset(rootInFile, tipInFile)) > LEAST_LEG_OFF_TRUNK_RADIANS &&
    vec3.length(trunk) > LEAST_TRUNK * length &&
    extentBeyond(tipInFile, down, outline) < MOST_BODY_BELOW_FEET * length
  const isOnAllFours =
    !overlap(a, b) &&
    Math.max(a.length / b.length, b.length / a.length) < MOST_LEG_OVER_LEG &&
    angleBetweenLines(sidewaysOf(a), sidewaysOf(b)) < MOST_SLANT_RADIANS &&
    angleBetweenLines(trunk, down) > Math.PI / 2 - MOST_SLANT_RADIANS &&
    [a, b].every(stands)
  return isOnAllFours ? { kind: 'quadruped', legs: [a, b], upInFile: scaled(down, -1), doubt: a.doubt + b.doubt } : null
}
