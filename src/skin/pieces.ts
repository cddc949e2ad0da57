import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { areWithin, type Bone } from './bones.ts'
import { type Claim, trustedArea } from './claims.ts'
import { BLOCK_STEPS } from './grid.ts'
import { groupsOf } from './groups.ts'
import { placeNumber } from './mesh.ts'
import { addConductance, type Patch, type Surface } from './surface.ts'

/** For each piece that is a segment, the only bones that may move it. */
export type Segments = (Set<number> | undefined)[]

/** A bone that fills less of its view with a segment than this share of its best piece only passes by. */
const PASSING_SHARE = 0.35
/** Bounds the search among the many strands of a head of hair. */
const MOST_PATCHES_PER_CUBE = 6

/** How much of a bone's view a patch fills, which unlike area is no greater for a hat than for the head in it. */
const viewOf = (patch: Patch, claim: Claim) => trustedArea(patch, claim) / claim.radius ** 2

/**
 * Finds islands such as a hand's print on a hip. Neighbours claimed by related bones make a family, which is stray
 * unless it is the best in its piece or holds the best region of some bone.
 */
export function strayPatches({ patches, isPieceClosed }: Surface, bones: Bone[], claims: Claim[]): boolean[] {
  const joinedWithin = (joints: number) =>
    groupsOf(patches.length, (join) => {
      patches.forEach(({ conductances }, a) => {
        for (const b of conductances.keys()) if (areWithin(joints, bones, claims[a].bone, claims[b].bone)) join(a, b)
      })
    }).groupOf
  const regions = joinedWithin(0)
  const families = joinedWithin(2)
  const regionViews = new Float64Array(patches.length)
  const familyViews = new Float64Array(patches.length)
  const mostViews = new Float64Array(bones.length)
  const mostOfPieces = new Float64Array(isPieceClosed.length)
  patches.forEach((patch, index) => {
    const { bone } = claims[index]
    regionViews[regions[index]] += viewOf(patch, claims[index])
    familyViews[families[index]] += viewOf(patch, claims[index])
    mostViews[bone] = Math.max(mostViews[bone], regionViews[regions[index]])
    mostOfPieces[patch.piece] = Math.max(mostOfPieces[patch.piece], familyViews[families[index]])
  })
  const standing = new Set(
    families.filter(
      (family, index) =>
        familyViews[family] === mostOfPieces[patches[index].piece] ||
        regionViews[regions[index]] === mostViews[claims[index].bone],
    ),
  )
  return Array.from(families, (family) => !standing.has(family))
}

/** A segment, such as a robot's forearm, is a closed or flat piece that is some bone's best. It stays rigid at its ends. */
export function segmentsOf(
  { patches, isPieceClosed }: Surface,
  claims: Claim[],
  isStray: boolean[],
  isFlat: boolean,
): Segments {
  const views = isPieceClosed.map(() => new Map<number, number>())
  const mostViews: number[] = []
  patches.forEach((patch, index) => {
    const { bone, isInSight } = claims[index]
    if (!isInSight || isStray[index]) return
    const view = (views[patch.piece].get(bone) ?? 0) + viewOf(patch, claims[index])
    views[patch.piece].set(bone, view)
    mostViews[bone] = Math.max(mostViews[bone] ?? 0, view)
  })
  return views.map(([...ofPiece], piece) => {
    if (!(isFlat || isPieceClosed[piece]) || !ofPiece.some(([bone, view]) => view === mostViews[bone])) return undefined
    return new Set(ofPiece.filter(([bone, view]) => view > PASSING_SHARE * mostViews[bone]).map(([bone]) => bone))
  })
}

/** Lets weight flow between a belt and a shirt, or a sleeve and a hand, but not between unrelated limbs. */
export function tieTouchingPieces({ patches }: Surface, bones: Bone[], claims: Claim[], segments: Segments): void {
  if (segments.length === 1) return
  const patchesByCube = new Map<number, number[]>()
  patches.forEach(({ center }, patch) => {
    const cube = placeNumber(center, 1)
    const inCube = patchesByCube.get(cube) ?? []
    if (inCube.length < MOST_PATCHES_PER_CUBE) patchesByCube.set(cube, [...inCube, patch])
  })
  const beside = newVec3()
  patches.forEach(({ center, piece, area }, patch) => {
    if (segments[piece]) return
    let nearest = -1
    let leastSquared = Infinity
    for (const step of BLOCK_STEPS) {
      for (const other of patchesByCube.get(placeNumber(vec3.add(beside, center, step) as Vec3, 1)) ?? []) {
        if (patches[other].piece === piece) continue
        const squared = vec3.squaredDistance(center, patches[other].center)
        if (squared >= leastSquared || !areWithin(1, bones, claims[patch].bone, claims[other].bone)) continue
        nearest = other
        leastSquared = squared
      }
    }
    if (nearest < 0) return
    addConductance(patches, patch, nearest, Math.min(area, patches[nearest].area) / (leastSquared + 0.25))
  })
}
