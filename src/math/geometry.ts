// What gl-matrix lacks, or gives only in single precision. Every function writes into `out` and allocates nothing.
import { quat, vec3 } from 'gl-matrix'
import type { Placement, Quat, Vec3 } from './types.ts'

export const X_AXIS: Readonly<Vec3> = [1, 0, 0]
export const Y_AXIS: Readonly<Vec3> = [0, 1, 0]
export const Z_AXIS: Readonly<Vec3> = [0, 0, 1]

export const NO_TURN: Readonly<Quat> = [0, 0, 0, 1]

const NEGLIGIBLE = 1e-12
/** Past this cosine, the half-way vector between two others is too short to trust. */
const NEARLY_OPPOSITE = -0.99

/** Toward half a turn, the sums that give a turn's parts all vanish. */
const NEARLY_HALF_TURN = 0.01

/** V8 keeps whole numbers, fractions and boxed numbers in different kinds of array. Code that meets one kind is fastest. */
const FRACTIONS = [0.5, 0, 0, 1].fill(0, 0, 1)

export const newVec3 = (): Vec3 => FRACTIONS.slice(0, 3) as Vec3
export const newQuat = (): Quat => FRACTIONS.slice() as Quat
/** One that moves nothing. */
export const newPlacement = (): Placement => ({ position: newVec3(), rotation: newQuat(), scale: 1 })

const crossed = newVec3()
const turn = newQuat()
const measured = { distance: 0 }

/** As `vec3.set`, which meets so many kinds of array that an engine gives up making it quick. */
export function setVec3(out: Vec3, x: number, y: number, z: number): void {
  out[0] = x
  out[1] = y
  out[2] = z
}

/** Writes the unit direction from one point to another and returns their distance. Where they coincide, `out` is kept. */
export function directionBetween(out: Vec3, from: Readonly<Vec3>, to: Readonly<Vec3>): number {
  return measureBetween(out, from, to).distance
}

/** The same, with the distance in an object that holds until the next call, as a returned number may be boxed. */
export function measureBetween(out: Vec3, from: Readonly<Vec3>, to: Readonly<Vec3>): typeof measured {
  const x = to[0] - from[0]
  const y = to[1] - from[1]
  const z = to[2] - from[2]
  const distance = Math.sqrt(x * x + y * y + z * z)
  if (distance > NEGLIGIBLE) {
    const scale = 1 / distance
    out[0] = x * scale
    out[1] = y * scale
    out[2] = z * scale
  }
  measured.distance = distance
  return measured
}

/** The part of a vector that lies at right angles to a unit axis. */
export function across(out: Vec3, vector: Readonly<Vec3>, axis: Readonly<Vec3>): Vec3 {
  vec3.scaleAndAdd(out, vector, axis, -vec3.dot(vector, axis))
  return out
}

/** A unit vector at right angles to a unit axis, as near as can be to `vector`; any such, if `vector` lies along it. */
export function unitAcross(out: Vec3, vector: Readonly<Vec3>, axis: Readonly<Vec3>): Vec3 {
  const along = vector[0] * axis[0] + vector[1] * axis[1] + vector[2] * axis[2]
  const x = vector[0] - along * axis[0]
  const y = vector[1] - along * axis[1]
  const z = vector[2] - along * axis[2]
  const length = Math.sqrt(x * x + y * y + z * z)
  if (length < NEGLIGIBLE) return unitAcross(out, Math.abs(axis[0]) < 0.5 ? X_AXIS : Y_AXIS, axis)
  const scale = 1 / length
  out[0] = x * scale
  out[1] = y * scale
  out[2] = z * scale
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
  const cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2]
  if (cosine > NEARLY_OPPOSITE) {
    vec3.copy(out, vec3.cross(crossed, from, to))
    out[3] = 1 + cosine
    return quat.normalize(out, out) as Quat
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

/** The turn that takes two unit vectors at right angles to two others. It is not of unit length. */
export function turnBetweenAxes(
  out: Quat,
  fromX: Readonly<Vec3>,
  fromY: Readonly<Vec3>,
  toX: Readonly<Vec3>,
  toY: Readonly<Vec3>,
): Quat {
  const fromZ0 = fromX[1] * fromY[2] - fromX[2] * fromY[1]
  const fromZ1 = fromX[2] * fromY[0] - fromX[0] * fromY[2]
  const fromZ2 = fromX[0] * fromY[1] - fromX[1] * fromY[0]
  const toZ0 = toX[1] * toY[2] - toX[2] * toY[1]
  const toZ1 = toX[2] * toY[0] - toX[0] * toY[2]
  const toZ2 = toX[0] * toY[1] - toX[1] * toY[0]
  // Summed over the three axes, the cross products of old and new give the turn's axis, and their dot products its angle.
  const x =
    fromX[1] * toX[2] - fromX[2] * toX[1] + (fromY[1] * toY[2] - fromY[2] * toY[1]) + (fromZ1 * toZ2 - fromZ2 * toZ1)
  const y =
    fromX[2] * toX[0] - fromX[0] * toX[2] + (fromY[2] * toY[0] - fromY[0] * toY[2]) + (fromZ2 * toZ0 - fromZ0 * toZ2)
  const z =
    fromX[0] * toX[1] - fromX[1] * toX[0] + (fromY[0] * toY[1] - fromY[1] * toY[0]) + (fromZ0 * toZ1 - fromZ1 * toZ0)
  const w =
    1 +
    fromX[0] * toX[0] +
    fromX[1] * toX[1] +
    fromX[2] * toX[2] +
    (fromY[0] * toY[0] + fromY[1] * toY[1] + fromY[2] * toY[2]) +
    (fromZ0 * toZ0 + fromZ1 * toZ1 + fromZ2 * toZ2)
  if (w < NEARLY_HALF_TURN) return turnBetween(out, turnFromAxes(turn, fromX, fromY), turnFromAxes(out, toX, toY))
  out[0] = x
  out[1] = y
  out[2] = z
  out[3] = w
  return out
}

/** The turn that, applied after `from`, gives `to`. */
export function turnBetween(out: Quat, from: Readonly<Quat>, to: Readonly<Quat>): Quat {
  const ax = to[0]
  const ay = to[1]
  const az = to[2]
  const aw = to[3]
  const bx = from[0]
  const by = from[1]
  const bz = from[2]
  const bw = from[3]
  out[0] = ax * bw - aw * bx + (az * by - ay * bz)
  out[1] = ay * bw - aw * by + (ax * bz - az * bx)
  out[2] = az * bw - aw * bz + (ay * bx - ax * by)
  out[3] = aw * bw + ax * bx + (ay * by + az * bz)
  return out
}

/** Turns a vector back by a unit quaternion. */
export function unrotate(out: Vec3, vector: Readonly<Vec3>, rotation: Readonly<Quat>): Vec3 {
  const x = rotation[0]
  const y = rotation[1]
  const z = rotation[2]
  const w = rotation[3]
  const acrossX = 2 * (z * vector[1] - y * vector[2])
  const acrossY = 2 * (x * vector[2] - z * vector[0])
  const acrossZ = 2 * (y * vector[0] - x * vector[1])
  out[0] = vector[0] + w * acrossX + (z * acrossY - y * acrossZ)
  out[1] = vector[1] + w * acrossY + (x * acrossZ - z * acrossX)
  out[2] = vector[2] + w * acrossZ + (y * acrossX - x * acrossY)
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
