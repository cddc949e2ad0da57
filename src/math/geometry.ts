// What gl-matrix lacks, or gives only in single precision. Every function writes into `out` and allocates nothing.
import { quat, vec3 } from 'gl-matrix'
import type { Quat, Vec3 } from './types.ts'

export const X_AXIS: Readonly<Vec3> = [1, 0, 0]
export const Y_AXIS: Readonly<Vec3> = [0, 1, 0]
export const Z_AXIS: Readonly<Vec3> = [0, 0, 1]

export const NO_TURN: Readonly<Quat> = [0, 0, 0, 1]

const NEGLIGIBLE = 1e-12
/** Past this cosine, the half-way vector between two others is too short to trust. */
const NEARLY_OPPOSITE = -0.99

export const newVec3 = (): Vec3 => [0, 0, 0]
export const newQuat = (): Quat => [0, 0, 0, 1]

const crossed = newVec3()
const turn = newQuat()

/** Writes the unit direction from one point to another and returns their distance. Where they coincide, `out` is kept. */
export function directionBetween(out: Vec3, from: Readonly<Vec3>, to: Readonly<Vec3>): number {
  const distance = vec3.distance(from, to)
  if (distance > NEGLIGIBLE) vec3.scale(out, vec3.subtract(out, to, from), 1 / distance)
  return distance
}

/** The part of a vector that lies at right angles to a unit axis. */
export function across(out: Vec3, vector: Readonly<Vec3>, axis: Readonly<Vec3>): Vec3 {
  vec3.scaleAndAdd(out, vector, axis, -vec3.dot(vector, axis))
  return out
}

/** A unit vector at right angles to a unit axis, as near as can be to `vector`; any such, if `vector` lies along it. */
export function unitAcross(out: Vec3, vector: Readonly<Vec3>, axis: Readonly<Vec3>): Vec3 {
  across(out, vector, axis)
  if (vec3.squaredLength(out) < NEGLIGIBLE ** 2) across(out, Math.abs(axis[0]) < 0.5 ? X_AXIS : Y_AXIS, axis)
  vec3.normalize(out, out)
  return out
}

export function rotateAbout(out: Vec3, vector: Readonly<Vec3>, axis: Readonly<Vec3>, radians: number): Vec3 {
  if (radians === 0) vec3.copy(out, vector)
  else vec3.transformQuat(out, vector, quat.setAxisAngle(turn, axis, radians))
  return out
}

/** The right-handed angle about a unit axis from one vector to another, in radians, ignoring their parts along it. */
export function angleAbout(from: Readonly<Vec3>, to: Readonly<Vec3>, axis: Readonly<Vec3>): number {
  const sine = vec3.dot(vec3.cross(crossed, from, to), axis)
  return Math.atan2(sine, vec3.dot(from, to) - vec3.dot(from, axis) * vec3.dot(to, axis))
}

/** In radians. Unlike an arc cosine, it stays accurate for nearly parallel vectors. */
export function angleBetween(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return Math.atan2(vec3.length(vec3.cross(crossed, a, b)), vec3.dot(a, b))
}

/** The smallest turn that takes one unit vector to another. */
export function shortestTurn(out: Quat, from: Readonly<Vec3>, to: Readonly<Vec3>): Quat {
  const cosine = vec3.dot(from, to)
  if (cosine > NEARLY_OPPOSITE) {
    vec3.cross(crossed, from, to)
    return quat.normalize(out, quat.set(out, crossed[0], crossed[1], crossed[2], 1 + cosine)) as Quat
  }
  const radians = angleBetween(from, to)
  quat.setAxisAngle(out, unitAcross(crossed, vec3.cross(crossed, from, to) as Vec3, from), radians)
  return out
}

/** The turn that takes X and Y to two unit vectors at right angles. */
export function turnFromAxes(out: Quat, xAxis: Readonly<Vec3>, yAxis: Readonly<Vec3>): Quat {
  vec3.cross(crossed, xAxis, yAxis)
  for (let row = 0; row < 3; row++) {
    axes[row] = xAxis[row]
    axes[3 + row] = yAxis[row]
    axes[6 + row] = crossed[row]
  }
  quat.fromMat3(out, axes)
  return out
}
const axes = new Float64Array(9)

/** The turn that, applied after `from`, gives `to`. */
export function turnBetween(out: Quat, from: Readonly<Quat>, to: Readonly<Quat>): Quat {
  quat.multiply(out, to, quat.conjugate(turn, from))
  return out
}

/** Turns a vector back by a unit quaternion. */
export function unrotate(out: Vec3, vector: Readonly<Vec3>, rotation: Readonly<Quat>): Vec3 {
  vec3.transformQuat(out, vector, quat.conjugate(turn, rotation))
  return out
}

/** Fills `out`, however long it is. */
export function copyNumbers(out: number[], from: ArrayLike<number>): void {
  for (let i = 0; i < out.length; i++) out[i] = from[i]
}

/** Takes a value a share of the way to another. Four numbers are a rotation. */
export function blendToward(value: number[], other: readonly number[], share: number): void {
  if (value.length === 4) quat.normalize(value, quat.slerp(value, value, other as number[], share))
  else for (let i = 0; i < value.length; i++) value[i] += (other[i] - value[i]) * share
}
