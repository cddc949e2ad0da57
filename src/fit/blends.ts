import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share

export function between(from: Readonly<Vec3>, to: Readonly<Vec3>, share: number): Vec3 {
  return vec3.lerp(newVec3(), from, to, share) as Vec3
}

/** Null where nothing has weight. */
export function centroid(points: readonly Vec3[], weightOf: (point: Vec3) => number = () => 1): Vec3 | null {
  const sum = newVec3()
  let weights = 0
  for (const point of points) {
    const weight = weightOf(point)
    vec3.scaleAndAdd(sum, sum, point, weight)
    weights += weight
  }
  return weights > 0 ? (vec3.scale(sum, sum, 1 / weights) as Vec3) : null
}
