import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { groupsOf } from './groups.ts'
import type { TriangleMesh } from './mesh.ts'
import { nextCorner, placeNumber, readPoint } from './mesh.ts'
import { edgesOf, woundAlike } from './winding.ts'

/** The vertices of one unit cube that edges join. Patches bound the work on a dense mesh, and never span a gap. */
export interface Patch {
  center: Vec3
  /** To either side, and shorter than 1 where its triangles disagree. */
  normal: Vec3
  area: number
  /** Which connected piece of the mesh it is in. */
  piece: number
  /** How readily weight flows to each neighbouring patch. */
  conductances: Map<number, number>
}

export interface Surface {
  patches: Patch[]
  patchOfVertex: Int32Array
  /** For each vertex, the first that shares its place. */
  firstTwins: Int32Array
  isPieceClosed: boolean[]
}

const WELD_STEPS_PER_UNIT = 256
const LEAST_AREA = 1e-4
/** Obtuse triangles would conduct less than nothing, and slivers without limit. */
const LEAST_CONDUCTANCE = 0.005
const MOST_CONDUCTANCE = 20

/** Patches lie at `positions`. Vertices are welded by the mesh's own, which keep a flat mesh's layers apart. */
export function surfaceOf(mesh: TriangleMesh, positions: Float32Array): Surface {
  const firstTwins = firstTwinsOf(mesh.positions)
  const corners = weldedCorners(mesh.triangles, firstTwins)
  const point = newVec3()
  const cubes = Float64Array.from(firstTwins, (vertex) => placeNumber(readPoint(point, positions, vertex), 1))
  const joinedWhere = (isJoined: (a: number, b: number) => boolean) =>
    groupsOf(firstTwins.length, (join) => {
      firstTwins.forEach(join)
      corners.forEach((vertex, corner) => {
        if (isJoined(vertex, corners[nextCorner(corner)])) join(vertex, corners[nextCorner(corner)])
      })
    })
  const pieces = joinedWhere(() => true)
  const { groupOf: patchOfVertex, count } = joinedWhere((a, b) => cubes[a] === cubes[b])
  const patches = Array.from({ length: count }, newPatch)
  const sizes = new Int32Array(count)
  firstTwins.forEach((twin, vertex) => {
    if (twin !== vertex) return
    const patch = patches[patchOfVertex[vertex]]
    vec3.lerp(patch.center, patch.center, readPoint(point, positions, vertex), 1 / ++sizes[patchOfVertex[vertex]])
    patch.piece = pieces.groupOf[vertex]
  })
  const edges = edgesOf(corners, firstTwins.length)
  const patchCorners = woundAlike(corners, edges).map((vertex) => patchOfVertex[vertex])
  addTriangles(patches, patchCorners)
  const isPieceClosed = new Array<boolean>(pieces.count).fill(true)
  edges.uses.forEach((uses, edge) => {
    if (uses === 1) isPieceClosed[pieces.groupOf[corners[edge]]] = false
  })
  return { patches, patchOfVertex, firstTwins, isPieceClosed }
}

export function addConductance(patches: Patch[], a: number, b: number, conductance: number): void {
  const sum = (patches[a].conductances.get(b) ?? 0) + conductance
  patches[a].conductances.set(b, sum)
  patches[b].conductances.set(a, sum)
}

function newPatch(): Patch {
  return { center: newVec3(), normal: newVec3(), area: LEAST_AREA, piece: 0, conductances: new Map() }
}

function firstTwinsOf(positions: Float32Array): Int32Array {
  const firstAt = new Map<number, number>()
  const point = newVec3()
  return new Int32Array(positions.length / 3).map((_, vertex) => {
    const place = placeNumber(readPoint(point, positions, vertex), WELD_STEPS_PER_UNIT)
    const first = firstAt.get(place)
    if (first === undefined) firstAt.set(place, vertex)
    return first ?? vertex
  })
}

/** Leaves out the triangles that welding collapses. */
function weldedCorners(triangles: Uint32Array, firstTwins: Int32Array): Uint32Array {
  const corners = new Uint32Array(triangles.length)
  let length = 0
  for (let first = 0; first < triangles.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) corners[length + corner] = firstTwins[triangles[first + corner]]
    const a = corners[length]
    if (a !== corners[length + 1] && a !== corners[length + 2] && corners[length + 1] !== corners[length + 2])
      length += 3
  }
  return corners.subarray(0, length)
}

/** Gives patches their areas and normals, and the cotangent Laplacian as conductances. */
function addTriangles(patches: Patch[], corners: Uint32Array): void {
  const [ab, ac, normal] = [newVec3(), newVec3(), newVec3()]
  for (let corner = 0; corner < corners.length; corner++) {
    const b = corners[nextCorner(corner)]
    const c = corners[nextCorner(nextCorner(corner))]
    if (b === c) continue
    const patch = patches[corners[corner]]
    vec3.subtract(ab, patches[b].center, patch.center)
    vec3.subtract(ac, patches[c].center, patch.center)
    const twiceArea = vec3.length(vec3.cross(normal, ab, ac))
    patch.area += twiceArea / 6
    vec3.scaleAndAdd(patch.normal, patch.normal, normal, 1 / 6)
    addConductance(patches, b, c, twiceArea > LEAST_AREA ? vec3.dot(ab, ac) / (2 * twiceArea) : 0)
  }
  for (const { normal, area, conductances } of patches) {
    vec3.scale(normal, normal, 1 / Math.max(vec3.length(normal), area / 2))
    for (const [other, sum] of conductances) conductances.set(other, clamp(sum, LEAST_CONDUCTANCE, MOST_CONDUCTANCE))
  }
}
