// Triangles as plain arrays: their corners, their extent, and the places of their vertices.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

export interface TriangleMesh {
  positions: Float32Array
  triangles: Uint32Array
  /** For a flat puppet, how many of the vertices each of its parts has, in their order. */
  partSizes?: number[]
}

/** A mesh is flat when this share of its area faces along one axis. */
const FLAT_SHARE = 0.99
/** Places are numbered within this span along each axis. */
const PLACES_PER_AXIS = 2 ** 17

/** The corner that follows one in its triangle. The edge between them goes by the first one's number. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1)

export function readPoint(out: Vec3, positions: Float32Array, vertex: number): Vec3 {
  return vec3.set(out, positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]) as Vec3
}

/** One number for all the points that round to the same step. */
export function placeNumber(point: Vec3, stepsPerUnit: number): number {
  const row = Math.round(point[2] * stepsPerUnit) * PLACES_PER_AXIS + Math.round(point[1] * stepsPerUnit)
  return row * PLACES_PER_AXIS + Math.round(point[0] * stepsPerUnit)
}

/** The middle and the sides of a mesh's bounds, and its area. A flat mesh has one side of zero. */
export function extentOf(mesh: TriangleMesh): { middle: Vec3; sides: Vec3; area: number } {
  const low: Vec3 = [Infinity, Infinity, Infinity]
  const high: Vec3 = [-Infinity, -Infinity, -Infinity]
  const [areaFacing, ab, ac, normal] = [newVec3(), newVec3(), newVec3(), newVec3()]
  let area = 0
  forEachTriangle(mesh, (a, b, c) => {
    vec3.cross(normal, vec3.subtract(ab, b, a), vec3.subtract(ac, c, a))
    area += vec3.length(normal)
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], a[axis], b[axis], c[axis])
      high[axis] = Math.max(high[axis], a[axis], b[axis], c[axis])
      areaFacing[axis] += Math.abs(normal[axis])
    }
  })
  if (!Number.isFinite(area)) throw new Error('The mesh has a vertex whose position is not a number.')
  if (area === 0) throw new Error('The mesh has no surface.')
  const sides = low.map((from, axis) => (areaFacing[axis] > FLAT_SHARE * area ? 0 : high[axis] - from))
  return { middle: vec3.lerp(newVec3(), low, high, 0.5) as Vec3, sides: sides as Vec3, area: area / 2 }
}

export function forEachTriangle(
  { positions, triangles }: TriangleMesh,
  visit: (a: Vec3, b: Vec3, c: Vec3) => void,
): void {
  const corners = [newVec3(), newVec3(), newVec3()]
  for (let first = 0; first < triangles.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      for (let axis = 0; axis < 3; axis++) corners[corner][axis] = positions[3 * triangles[first + corner] + axis]
    }
    visit(corners[0], corners[1], corners[2])
  }
}
