import { vec3 } from 'gl-matrix'
import { AFFINE_SIZE, untransformPoint } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'

/** A node with no skin may still be given something to hold, so its turn counts this far out. */
const LEAST_REACH_METRES = 0.05

/** Sizes at rest, for each node. */
export interface NodeSizes {
  /** How far its skin reaches from its origin, in its own units. */
  skinRadii: Float64Array
  metresPerUnit: Float64Array
}

export function measureNodes({ skeleton, surface }: Model, metresPerFileUnit: number): NodeSizes {
  const restInFile = new PoseBuffer(skeleton, { position: newVec3(), rotation: newQuat(), scale: 1 }).matricesInScene()
  const metresPerUnit = Float64Array.from(
    skeleton.parents,
    (_, node) => (greatestScale(restInFile, node * AFFINE_SIZE) || 1) * metresPerFileUnit,
  )
  const skinRadii = metresPerUnit.map((metres) => LEAST_REACH_METRES / metres)
  const inFile = newVec3()
  const inNode = newVec3()
  for (const [vertex, owner] of surface.owners.entries()) {
    for (let axis = 0; axis < 3; axis++) inFile[axis] = surface.positionsInFile[vertex * 3 + axis]
    vec3.zero(inNode)
    untransformPoint(inNode, inFile, restInFile, owner * AFFINE_SIZE)
    skinRadii[owner] = Math.max(skinRadii[owner], vec3.length(inNode))
  }
  return { skinRadii, metresPerUnit }
}

export function greatestScale(matrix: Float64Array, at: number): number {
  return Math.max(...[at, at + 3, at + 6].map((axis) => Math.hypot(...matrix.subarray(axis, axis + 3))))
}

const gap = new Float64Array(AFFINE_SIZE)
const dot = (a: number, b: number): number => gap[a] * gap[b] + gap[a + 1] * gap[b + 1] + gap[a + 2] * gap[b + 2]

/** No point within `radius` of a node's origin is put further apart than this by two matrices for that node. */
export function metresApart(a: Float64Array, aAt: number, b: Float64Array, bAt: number, radius: number): number {
  for (let i = 0; i < AFFINE_SIZE; i++) gap[i] = a[aAt + i] - b[bAt + i]
  // The greatest stretch of the gap's axes, bounded by the mean and spread of its Gram matrix's eigenvalues.
  const mean = (dot(0, 0) + dot(3, 3) + dot(6, 6)) / 3
  const onDiagonal = (dot(0, 0) - mean) ** 2 + (dot(3, 3) - mean) ** 2 + (dot(6, 6) - mean) ** 2
  const offDiagonal = 2 * (dot(0, 3) ** 2 + dot(0, 6) ** 2 + dot(3, 6) ** 2)
  const stretch = Math.sqrt(mean + Math.sqrt(((onDiagonal + offDiagonal) * 2) / 3))
  return Math.sqrt(dot(9, 9)) + stretch * radius
}
