import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

export interface Ray {
  origin: Vec3
  /** Of unit length. */
  direction: Vec3
}

const offset = newVec3()

/** Between a ray and the way from its origin to a point. */
export function radiansOff({ origin, direction }: Ray, point: Readonly<Vec3>): number {
  return vec3.angle(vec3.subtract(offset, point, origin), direction)
}

/** Null where the plane lies behind the ray, or along it. */
export function pointOnPlane(ray: Ray, onPlane: Readonly<Vec3>, normal: Readonly<Vec3>, out = newVec3()): Vec3 | null {
  const distance = vec3.dot(vec3.subtract(offset, onPlane, ray.origin), normal) / vec3.dot(ray.direction, normal)
  return distance > 0 && Number.isFinite(distance)
    ? (vec3.scaleAndAdd(out, ray.origin, ray.direction, distance) as Vec3)
    : null
}

/** Writes where a ray meets a plane. Where it does not, `out` is kept. */
export const meetPlane = (out: Vec3, ray: Ray, onPlane: Readonly<Vec3>, normal: Readonly<Vec3>): Vec3 =>
  pointOnPlane(ray, onPlane, normal, out) ?? out
