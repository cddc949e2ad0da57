import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { adjoiningBones, type Bone, nearestOnBone } from './bones.ts'
import { bonesReaching, crossesGap, halfWidthAround } from './inner-reach.ts'
import { cellAt, type Solid } from './solid.ts'
import type { Patch, Surface } from './surface.ts'

/** The bone that a patch belongs to, before weights are smoothed. */
export interface Claim {
  bone: number
  distance: number
  /** How thick the limb is here. */
  radius: number
  /** The bone is not in front of the patch, and a straight line through the body joins them. */
  isInSight: boolean
}

/** How much farther a bone counts for lying beside a surface and not behind it, and twice that for lying in front. */
const SLANT_COST = 3
/** How many times as far a bone counts out of sight, unless only a corner of the body hides it. */
const UNSEEN_COST = 6
/** A bone faced by less than this lies in front of the surface. */
const LEAST_FACING = -0.3
/** The mean facing below which a piece has no one outside, as a cape with a lining has none. */
const LEAST_MEAN_FACING = 0.1
/** How little a patch that cannot see its bone counts beside one that can. */
const UNSEEN_TRUST = 0.03
const TOUCHING = 1e-6

/** Gives each patch to a bone. A first pass settles which way normals and leaves point, and changes them. */
export function claimPatches(surface: Surface, bones: Bone[], solid: Solid, isFlat: boolean): Claim[] {
  const rough = claimsOf(surface, bones, solid, false, isFlat)
  aimLeaves(surface, bones, rough)
  turnNormalsOutward(surface, bones, rough)
  const claims = claimsOf(surface, bones, solid, true, isFlat)
  measureRadii(surface, bones, claims, isFlat)
  return claims
}

export function trustedArea({ area }: Patch, { isInSight }: Claim): number {
  return isInSight ? area : UNSEEN_TRUST * area
}

function claimsOf({ patches }: Surface, bones: Bone[], solid: Solid, hasNormals: boolean, isFlat: boolean): Claim[] {
  const reaching = bonesReaching(solid, bones)
  const adjoining = adjoiningBones(bones)
  // A flat shape has no normals to say that its flank is the trunk's, so bones are measured from their limbs' edges.
  const halfWidths = bones.map((bone) => (isFlat ? halfWidthAround(solid, bone) : 0))
  const widest = Math.max(...halfWidths)
  const [nearest, onOther] = [newVec3(), newVec3()]
  /** A bone cannot claim from its end what lies beside the bone that goes on from there. */
  const isPastEnd = (bone: number, point: Vec3, distance: number) =>
    adjoining[bone].some(
      (other) =>
        nearestOnBone(onOther, bones[other], nearest) < TOUCHING &&
        nearestOnBone(onOther, bones[other], point) < distance - TOUCHING,
    )
  return patches.map((patch) => {
    const joined = reaching[cellAt(solid, patch.center)]
    let claim: Claim = { bone: 0, distance: 0, radius: 0, isInSight: false }
    let leastCost = Infinity
    // Beginning with the likeliest bone spares most of the others their walk through the solid.
    for (let turn = 0; turn < bones.length; turn++) {
      const bone = (Math.max(0, joined) + turn) % bones.length
      const distance = nearestOnBone(nearest, bones[bone], patch.center)
      if (distance >= leastCost) continue
      const facing = hasNormals ? facingOf(patch, nearest) : 1
      const slanted = (distance + widest - halfWidths[bone]) * (1 + SLANT_COST * (1 - facing))
      if (slanted >= leastCost || isPastEnd(bone, patch.center, distance)) continue
      const isInSight = facing > LEAST_FACING && !crossesGap(solid, patch.center, nearest)
      const cost = isInSight || (facing > LEAST_FACING && bone === joined) ? slanted : slanted * UNSEEN_COST
      if (cost >= leastCost) continue
      leastCost = cost
      claim = { bone, distance, radius: 0, isInSight }
    }
    return claim
  })
}

function measureRadii({ patches }: Surface, bones: Bone[], claims: Claim[], isFlat: boolean): void {
  const areas = new Float64Array(bones.length)
  const sums = new Float64Array(bones.length)
  claims.forEach((claim, patch) => {
    const area = trustedArea(patches[patch], claim)
    areas[claim.bone] += area
    sums[claim.bone] += area * claim.distance
  })
  const means = [...sums.map((sum, bone) => sum / areas[bone])].filter((mean) => mean > 0).sort((a, b) => a - b)
  for (const claim of claims) {
    const mean = sums[claim.bone] / areas[claim.bone]
    // A flat limb's patches lie all across it, so on average at half its radius.
    claim.radius = Math.max(
      1,
      isFlat ? 2 * Math.min(mean, means[means.length >> 2] ?? 0) : Math.max(claim.distance, 0.7 * mean),
    )
  }
}

/** Points each leaf at the middle of what it has claimed, so that a foot runs to the toes and a head to its crown. */
function aimLeaves({ patches }: Surface, bones: Bone[], claims: Claim[]): void {
  const areas = new Float64Array(bones.length)
  claims.forEach(({ bone, isInSight }, patch) => {
    if (!isInSight || !bones[bone].isLeaf) return
    const { center, area } = patches[patch]
    const [{ to }] = bones[bone].lines
    areas[bone] += area
    vec3.lerp(to, to, center, area / areas[bone])
  })
}

function turnNormalsOutward({ patches, isPieceClosed }: Surface, bones: Bone[], claims: Claim[]): void {
  const votes = new Float64Array(isPieceClosed.length)
  const areas = new Float64Array(isPieceClosed.length)
  const nearest = newVec3()
  patches.forEach((patch, index) => {
    nearestOnBone(nearest, bones[claims[index].bone], patch.center)
    votes[patch.piece] += patch.area * facingOf(patch, nearest)
    areas[patch.piece] += patch.area
  })
  for (const { normal, piece } of patches) {
    vec3.scale(normal, normal, Math.abs(votes[piece]) > LEAST_MEAN_FACING * areas[piece] ? Math.sign(votes[piece]) : 0)
  }
}

const outward = newVec3()

/** 1 when a point lies straight behind a patch, and -1 when straight in front. */
function facingOf({ center, normal }: Patch, point: Vec3): number {
  return vec3.dot(normal, vec3.normalize(outward, vec3.subtract(outward, center, point)))
}
