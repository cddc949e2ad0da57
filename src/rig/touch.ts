import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** A point of a surface, in whatever pose: the vertices of a triangle, and how much of each it is. */
export interface Touch {
  corners: readonly number[]
  shares: Readonly<Vec3>
}

export function pointOf({ corners, shares }: Touch, positions: Float32Array): Vec3 {
  const point = newVec3()
  for (const [corner, vertex] of corners.entries())
    vec3.scaleAndAdd(point, point, positions.subarray(vertex * 3, vertex * 3 + 3), shares[corner])
  return point
}
