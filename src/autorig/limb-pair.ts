// A left and a right limb, taken together.
import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../math/types.ts'
import { direction, midpoint } from '../math/vectors.ts'
import type { LimbType } from '../rig/rig.ts'
import { type Bone, carries, skinTipOf } from './bones.ts'
import { type Couple, middleOf, type Twins } from './twins.ts'

export interface LimbPair {
  type: LimbType
  twins: Twins
  upper: Couple
  lower: Couple
  /** Null where the limbs have no hand or foot joint. */
  end: Couple | null
  /** Midway between the upper joints. */
  rootInFile: Vec3
  /** Midway between the fingertips or the toes. */
  tipInFile: Vec3
  /** Of the upper and lower bones together. */
  length: number
  doubt: number
}

const FINGERS = { fewest: 3, shareOfLongest: 0.4 }

/** A pair that is beyond doubt. */
export function pairOf(type: LimbType, twins: Twins, upper: Couple, lower: Couple, end: Couple | null): LimbPair {
  const [tip, otherTip] = twins[twins.length - 1].map(skinTipOf)
  const length =
    vec3.distance(upper[0].inFile, lower[0].inFile) + vec3.distance(lower[0].inFile, end?.[0].inFile ?? tip)
  const rootInFile = middleOf(upper)
  return { type, twins, upper, lower, end, rootInFile, tipInFile: midpoint(tip, otherTip), length, doubt: 0 }
}

/** The way from a pair's second limb to its first. */
export function sidewaysOf({ upper }: LimbPair): Vec3 {
  return direction(upper[1].inFile, upper[0].inFile)
}

/** Whether one pair grows out of the other, or both are readings of the same joints. */
export function overlap(a: LimbPair, b: LimbPair): boolean {
  return a.upper.some((one) => b.upper.some((other) => carries(one, other) || carries(other, one)))
}

export const hasFingers = (bone: Bone): boolean => fingerCountOf(bone) >= FINGERS.fewest

export function fingerCountOf({ children }: Bone): number {
  const isFinger = (child: Bone): boolean =>
    child.children.length > 0 && child.reach > FINGERS.shareOfLongest * children[0].reach
  return children.filter(isFinger).length
}
