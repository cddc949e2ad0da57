import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { bonesOf, type SkinJoint } from './bones.ts'
import { claimPatches } from './claims.ts'
import { diffusionOver } from './diffusion.ts'
import { holdsOf } from './holds.ts'
import { type Influences, keepIfHeavy, newInfluences, PATCH_SLOTS, vertexInfluences } from './influences.ts'
import { extentOf, type TriangleMesh } from './mesh.ts'
import { segmentsOf, strayPatches, tieTouchingPieces } from './pieces.ts'
import { solidOf } from './solid.ts'
import { surfaceOf } from './surface.ts'

/** The work is done in a unit of length that gives the mesh about this area, so its own scale does not matter. */
const AREA_IN_UNITS = 12_000
const LEAST_UNITS_LONG = 64
const MOST_UNITS_LONG = 160
/** A flat shape has no normals to tell an arm from the side it hangs by, but cells enough to show the slit are cheap. */
const FLAT_CELLS_LONG = 400
/** Leaves no patch without a joint, whatever the solve gives it. */
const TRACE_WEIGHT = 1e-6

export type OnProgress = (share: number) => void

/** A bone claims the surface that it lies behind and reaches through the body, and the claims then spread as heat. */
export function heatWeights(mesh: TriangleMesh, joints: readonly SkinJoint[], onProgress?: OnProgress): Influences {
  const { unitsLong, isFlat, inUnits, flattened } = workingSpaceOf(mesh)
  const bones = bonesOf(
    joints.map((joint) => ({ ...joint, position: joint.position.map(inUnits).map(flattened) as Vec3 })),
  )
  const scaled = { positions: mesh.positions.map(inUnits), triangles: mesh.triangles }
  const positions = scaled.positions.map(flattened)
  const solid = solidOf(scaled, isFlat ? FLAT_CELLS_LONG : unitsLong)
  onProgress?.(0.2)
  const surface = surfaceOf(scaled, positions)
  const { patches } = surface
  onProgress?.(0.4)

  const claims = claimPatches(surface, bones, solid, isFlat)
  const isStray = strayPatches(surface, bones, claims)
  const segments = segmentsOf(surface, claims, isStray, isFlat)
  tieTouchingPieces(surface, bones, claims, segments)
  const { strengths, shares } = holdsOf(patches, bones, claims, isStray, segments)

  const spread = diffusionOver(patches, strengths)
  const ofPatches = newInfluences(patches.length * PATCH_SLOTS)
  for (const [patch, { bone }] of claims.entries()) keepIfHeavy(ofPatches, patch, bones[bone].joint, TRACE_WEIGHT)
  for (const [bone, { joint }] of bones.entries()) {
    onProgress?.(0.6 + (0.3 * bone) / bones.length)
    const weights = spread(shares[bone])
    for (let patch = 0; patch < weights.length; patch++) keepIfHeavy(ofPatches, patch, joint, weights[patch])
  }
  const influences = vertexInfluences(surface, positions, ofPatches, joints.length)
  onProgress?.(1)
  return influences
}

/** Its two conversions each take one number of a list of points, and that number's index. */
function workingSpaceOf(mesh: TriangleMesh) {
  const { middle, sides, area } = extentOf(mesh)
  const longestSide = Math.max(...sides)
  const unitsLong = Math.round(clamp(longestSide * Math.sqrt(AREA_IN_UNITS / area), LEAST_UNITS_LONG, MOST_UNITS_LONG))
  return {
    unitsLong,
    isFlat: sides.includes(0),
    inUnits: (value: number, index: number) => ((value - middle[index % 3]) * unitsLong) / longestSide,
    flattened: (value: number, index: number) => (sides[index % 3] === 0 ? 0 : value),
  }
}
