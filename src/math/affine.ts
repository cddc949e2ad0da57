// Transforms packed in flat arrays. A local transform is ten numbers: translation, rotation, scale.
// An affine matrix is twelve: its three axes, then its origin.
import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnFromAxes, unitAcross, X_AXIS, Y_AXIS } from './geometry.ts'
import type { Placement, Quat, Vec3 } from './types.ts'

export const LOCAL_SIZE = 10
export const AFFINE_SIZE = 12
/** Where each part starts within a local transform, and how many numbers it has. */
export const LOCAL_PARTS = {
  translation: { offset: 0, width: 3 },
  rotation: { offset: 3, width: 4 },
  scale: { offset: 7, width: 3 },
} as const
export type LocalPart = keyof typeof LOCAL_PARTS

/** Where one part of one node's transform starts, in an array of local transforms. */
export function localPartAt(node: number, part: LocalPart): number {
  return node * LOCAL_SIZE + LOCAL_PARTS[part].offset
}

const IDENTITY = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
const xAxis = newVec3()
const yAxis = newVec3()
const turn = newQuat()

/** Writes the parent matrix times the local transform. */
export function composeAffine(
  out: Float64Array,
  outAt: number,
  parent: Float64Array,
  parentAt: number,
  local: Float64Array,
  localAt: number,
): void {
  const x = local[localAt + 3]
  const y = local[localAt + 4]
  const z = local[localAt + 5]
  const w = local[localAt + 6]
  const scaleX = local[localAt + 7]
  const scaleY = local[localAt + 8]
  const scaleZ = local[localAt + 9]
  const xx = (1 - 2 * (y * y + z * z)) * scaleX
  const xy = 2 * (x * y + w * z) * scaleX
  const xz = 2 * (x * z - w * y) * scaleX
  const yx = 2 * (x * y - w * z) * scaleY
  const yy = (1 - 2 * (x * x + z * z)) * scaleY
  const yz = 2 * (y * z + w * x) * scaleY
  const zx = 2 * (x * z + w * y) * scaleZ
  const zy = 2 * (y * z - w * x) * scaleZ
  const zz = (1 - 2 * (x * x + y * y)) * scaleZ
  for (let row = 0; row < 3; row++) {
    const a = parent[parentAt + row]
    const b = parent[parentAt + 3 + row]
    const c = parent[parentAt + 6 + row]
    out[outAt + row] = a * xx + b * xy + c * xz
    out[outAt + 3 + row] = a * yx + b * yy + c * yz
    out[outAt + 6 + row] = a * zx + b * zy + c * zz
    out[outAt + 9 + row] =
      a * local[localAt] + b * local[localAt + 1] + c * local[localAt + 2] + parent[parentAt + 9 + row]
  }
}

export function affineOfPlacement({ position, rotation, scale }: Placement): Float64Array {
  const matrix = new Float64Array(AFFINE_SIZE)
  composeAffine(matrix, 0, IDENTITY, 0, Float64Array.of(...position, ...rotation, scale, scale, scale), 0)
  return matrix
}

/** Writes an affine matrix as sixteen numbers, column by column. */
export function affineToMatrix4(out: { [index: number]: number }, matrix: Float64Array, at: number): void {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) out[column * 4 + row] = matrix[at + column * 3 + row]
    out[column * 4 + 3] = column === 3 ? 1 : 0
  }
}

export function transformPoint(out: Vec3, point: Readonly<Vec3>, matrix: Float64Array, at: number): Vec3 {
  const x = point[0]
  const y = point[1]
  const z = point[2]
  for (let row = 0; row < 3; row++) {
    out[row] = matrix[at + row] * x + matrix[at + 3 + row] * y + matrix[at + 6 + row] * z + matrix[at + 9 + row]
  }
  return out
}

/** Takes a point back through a matrix. A flattened matrix has no way back, and leaves `out` as it is. */
export function untransformPoint(out: Vec3, point: Readonly<Vec3>, matrix: Float64Array, at: number): Vec3 {
  if (determinant(matrix, at) === 0) return out
  vec3.set(out, point[0] - matrix[at + 9], point[1] - matrix[at + 10], point[2] - matrix[at + 11])
  return untransformVector(out, matrix, at)
}

function untransformVector(vector: Vec3, matrix: Float64Array, at: number): Vec3 {
  const volume = determinant(matrix, at)
  const x = vector[0]
  const y = vector[1]
  const z = vector[2]
  for (let axis = 0; axis < 3; axis++) {
    vector[axis] = tripleProduct(x, y, z, matrix, at + ((axis + 1) % 3) * 3, at + ((axis + 2) % 3) * 3) / volume
  }
  return vector
}

/** The matrix's turn. A mirror is read as a turn with a negative scale, so that turns compose through it. */
export function rotationOfAffine(out: Quat, matrix: Float64Array, at: number): Quat {
  const handedness = Math.sign(determinant(matrix, at))
  if (handedness === 0) return quat.identity(out) as Quat
  for (let row = 0; row < 3; row++) {
    xAxis[row] = matrix[at + row] * handedness
    yAxis[row] = matrix[at + 3 + row] * handedness
  }
  vec3.normalize(xAxis, xAxis)
  return turnFromAxes(out, xAxis, unitAcross(yAxis, yAxis, xAxis))
}

/**
 * Sets a local rotation such that `rotationOfAffine` reads `wanted` from the parent matrix times the local transform,
 * even where the parent is unevenly scaled. A flattened transform has no turn, and is left as it is.
 */
export function turnLocalTo(
  local: Float64Array,
  localAt: number,
  wanted: Readonly<Quat>,
  parent: Float64Array,
  parentAt: number,
): void {
  const scaleAt = localAt + LOCAL_PARTS.scale.offset
  const handedness = Math.sign(determinant(parent, parentAt) * local[scaleAt] * local[scaleAt + 1] * local[scaleAt + 2])
  if (handedness === 0) return
  vec3.scale(xAxis, vec3.transformQuat(xAxis, X_AXIS, wanted), handedness * Math.sign(local[scaleAt]))
  vec3.scale(yAxis, vec3.transformQuat(yAxis, Y_AXIS, wanted), handedness * Math.sign(local[scaleAt + 1]))
  vec3.normalize(xAxis, untransformVector(xAxis, parent, parentAt))
  turnFromAxes(turn, xAxis, unitAcross(yAxis, untransformVector(yAxis, parent, parentAt), xAxis))
  for (let i = 0; i < 4; i++) local[localAt + LOCAL_PARTS.rotation.offset + i] = turn[i]
}

function determinant(matrix: Float64Array, at: number): number {
  return tripleProduct(matrix[at], matrix[at + 1], matrix[at + 2], matrix, at + 3, at + 6)
}

function tripleProduct(x: number, y: number, z: number, matrix: Float64Array, a: number, b: number): number {
  return (
    x * (matrix[a + 1] * matrix[b + 2] - matrix[a + 2] * matrix[b + 1]) +
    y * (matrix[a + 2] * matrix[b] - matrix[a] * matrix[b + 2]) +
    z * (matrix[a] * matrix[b + 1] - matrix[a + 1] * matrix[b])
  )
}
