// Four-by-four matrices in double precision, for edits and files. A frame uses the flat arrays of `affine.ts`.
import { mat3, mat4, vec3 } from 'gl-matrix'
import { AFFINE_SIZE, affineToMatrix4, rotationOfAffine } from './affine.ts'
import { newQuat } from './geometry.ts'

/** Sixteen numbers, column by column. */
export type Matrix = Float64Array

export const identityMatrix = (): Matrix => mat4.identity(new Float64Array(16)) as Matrix

/** One of an array of affine matrices. */
export function matrixAt(affines: Float64Array, index: number): Matrix {
  const matrix = new Float64Array(16)
  affineToMatrix4(matrix, affines, index * AFFINE_SIZE)
  return matrix
}

export function matrixOfLocal(local: ArrayLike<number>): Matrix {
  const numbers = Array.from(local)
  const [translation, rotation, scale] = [numbers.slice(0, 3), numbers.slice(3, 7), numbers.slice(7)]
  return mat4.fromRotationTranslationScale(new Float64Array(16), rotation, translation, scale) as Matrix
}

/** Translation, rotation and scale. A mirror is a negative scale, and a shear is lost. */
export function localOfMatrix(matrix: ArrayLike<number>): number[] {
  const numbers = Array.from(matrix)
  const axes = [0, 4, 8].map((at) => numbers.slice(at, at + 3))
  const affine = Float64Array.from(axes.flat())
  const handedness = mat3.determinant(affine) < 0 ? -1 : 1
  const scales = axes.map((axis) => vec3.length(axis) * handedness)
  return [...numbers.slice(12, 15), ...rotationOfAffine(newQuat(), affine, 0), ...scales]
}

/** The last acts first. */
export function product(...matrices: readonly Matrix[]): Matrix {
  return matrices.reduce((result, next) => mat4.multiply(result, result, next) as Matrix, identityMatrix())
}

/** A flattened matrix has no inverse, and gives the identity. */
export function inverseOf(matrix: Matrix): Matrix {
  const inverse = identityMatrix()
  mat4.invert(inverse, matrix)
  return inverse
}

/** Whether two lists of numbers differ by no more than arithmetic leaves behind. */
export function areAlike(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let [largest, difference] = [0, 0]
  for (let i = 0; i < a.length; i++) {
    largest = Math.max(largest, Math.abs(a[i]))
    difference = Math.max(difference, Math.abs(a[i] - b[i]))
  }
  return difference <= 1e-9 * (largest || 1)
}
