// A turn as a vector along its axis, as long as its angle in radians. Unlike quaternions, these add and scale.
import { quat, vec3 } from 'gl-matrix'
import { angleBetween, newVec3, unitAcross } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

const axis = newVec3()

/** The smallest turn that takes one unit vector to another. */
export function turnVectorBetween(out: Vec3, from: Readonly<Vec3>, to: Readonly<Vec3>): Vec3 {
  vec3.scale(out, unitAcross(axis, vec3.cross(axis, from, to) as Vec3, from), angleBetween(from, to))
  return out
}

export function turnOfVector(out: Quat, turnVector: Readonly<Vec3>, gain: number): Quat {
  quat.setAxisAngle(out, vec3.normalize(axis, turnVector), gain * vec3.length(turnVector))
  return out
}
