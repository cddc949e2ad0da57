import { newVec3 } from '../math/geometry.ts'
import { total } from '../math/lists.ts'
import { adjoiningBones, type Bone, nearestOnBone } from './bones.ts'
import { type Claim, trustedArea } from './claims.ts'
import type { Segments } from './pieces.ts'
import type { Patch } from './surface.ts'

/** What draws patches toward their bones, against the flow of weight between them. */
export interface Holds {
  strengths: Float64Array
  /** For each bone, its share of each patch that it holds. */
  shares: Map<number, number>[]
}

/** How far weight fades past a joint, and how near a joint a patch is shared outright, in radii of the limb. */
const BLEND_RADII = 0.45
const SHARED_RADII = 0.15

export function holdsOf(
  patches: Patch[],
  bones: Bone[],
  claims: Claim[],
  isStray: boolean[],
  segments: Segments,
): Holds {
  const adjoining = adjoiningBones(bones)
  const shares = bones.map(() => new Map<number, number>())
  const nearest = newVec3()
  const strengths = Float64Array.from(claims, ({ bone, distance, radius }, patch) => {
    const { center, piece } = patches[patch]
    const mayMove = (mover: number) => segments[piece]?.has(mover) ?? true
    if (isStray[patch] || !mayMove(bone)) return 0
    const sharers = adjoining[bone].filter(mayMove)
    const pulls = sharers.map((sharer) => {
      const excess = Math.abs(nearestOnBone(nearest, bones[sharer], center) ** 2 - distance ** 2)
      return Math.exp(-excess / (SHARED_RADII * radius) ** 2)
    })
    const sum = total(pulls)
    sharers.forEach((sharer, index) => {
      if (pulls[index] > 0.001) shares[sharer].set(patch, pulls[index] / sum)
    })
    return trustedArea(patches[patch], claims[patch]) / (BLEND_RADII * radius) ** 2
  })
  return { strengths, shares }
}
