import { vec3 } from 'gl-matrix'
import { AFFINE_SIZE } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { INFLUENCES, type Model } from '../rig/model.ts'
import { restMatricesInFile } from '../rig/surface.ts'

/** A node with no skin may still be given something to hold, so its turn counts this far out. */
const LEAST_REACH_METRES = 0.03
/** A joint that moves a vertex by less does not count it as its skin. */
const LEAST_WEIGHT = 0.02

/** Sizes at rest, for each node. */
export interface NodeSizes {
  /** How far the skin that it moves reaches from its origin, in its own units. */
  skinRadii: Float64Array
  metresPerUnit: Float64Array
}

const knownReaches = new WeakMap<Model['patches'], Float64Array>()

export function measureNodes({ skeleton, patches }: Model, metresPerFileUnit: number): NodeSizes {
  const restInFile = restMatricesInFile(skeleton)
  const metresPerUnit = Float64Array.from(
    skeleton.parents,
    (_, node) => (greatestScale(restInFile, node * AFFINE_SIZE) || 1) * metresPerFileUnit,
  )
  const reaches = remembered(knownReaches, patches, () => skinReachesOf(patches, skeleton.parents.length))
  return {
    skinRadii: reaches.map((reach, node) => Math.max(reach, LEAST_REACH_METRES / metresPerUnit[node])),
    metresPerUnit,
  }
}

function skinReachesOf(patches: Model['patches'], nodeCount: number): Float64Array {
  const skinRadii = new Float64Array(nodeCount)
  const [inMesh, inNode] = [newVec3(), newVec3()]
  for (const { node, positionsInMesh, skin } of patches) {
    for (let vertex = 0; vertex < positionsInMesh.length / 3; vertex++) {
      for (let axis = 0; axis < 3; axis++) inMesh[axis] = positionsInMesh[vertex * 3 + axis]
      if (!skin) skinRadii[node] = Math.max(skinRadii[node], vec3.length(inMesh))
      for (let at = vertex * INFLUENCES; skin && at < (vertex + 1) * INFLUENCES; at++) {
        const mover = skin.binding.nodes[skin.slots[at]]
        if (!(skin.weights[at] >= LEAST_WEIGHT && mover >= 0)) continue
        vec3.transformMat4(inNode, inMesh, skin.binding.meshToNodes[skin.slots[at]])
        skinRadii[mover] = Math.max(skinRadii[mover], vec3.length(inNode))
      }
    }
  }
  return skinRadii
}

export function greatestScale(matrix: Float64Array, at: number): number {
  let squared = 0
  for (let i = at; i < at + 9; i += 3)
    squared = Math.max(squared, matrix[i] ** 2 + matrix[i + 1] ** 2 + matrix[i + 2] ** 2)
  return Math.sqrt(squared)
}

/** No point within `radius` of a node's origin is put further apart than this by two matrices for that node. */
export function metresApart(a: Float64Array, aAt: number, b: Float64Array, bAt: number, radius: number): number {
  // The Gram matrix of the gap between their axes. The greatest stretch is the root of its greatest eigenvalue.
  let xx = 0
  let yy = 0
  let zz = 0
  let xy = 0
  let xz = 0
  let yz = 0
  let squaredShift = 0
  for (let row = 0; row < 3; row++) {
    const x = a[aAt + row] - b[bAt + row]
    const y = a[aAt + 3 + row] - b[bAt + 3 + row]
    const z = a[aAt + 6 + row] - b[bAt + 6 + row]
    const shift = a[aAt + 9 + row] - b[bAt + 9 + row]
    xx += x * x
    yy += y * y
    zz += z * z
    xy += x * y
    xz += x * z
    yz += y * z
    squaredShift += shift * shift
  }
  // No eigenvalue is above the mean by more than twice the spread, and a plain turn's is above it by just the spread.
  const mean = (xx + yy + zz) / 3
  xx -= mean
  yy -= mean
  zz -= mean
  const spread = Math.sqrt((xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz)) / 6)
  const determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz)
  const skew = Math.sqrt(Math.max(0.5 + determinant / (4 * spread * spread * spread + Number.MIN_VALUE), 0))
  // At most 0.5% over the exact 2 cos(2/3 acos(skew)), and never under.
  const spreads = skew < 1 ? 1 + skew * (1.155 - 0.155 * skew) : 2
  return Math.sqrt(squaredShift) + Math.sqrt(mean + spreads * spread) * radius
}

/** How far apart two matrices for a node put one point of it. */
export function metresApartAt(
  a: Float64Array,
  b: Float64Array,
  bAt: number,
  point: Float64Array,
  pointAt: number,
): number {
  let squared = 0
  for (let row = 0; row < 3; row++) {
    let apart = a[9 + row] - b[bAt + 9 + row]
    for (let axis = 0; axis < 3; axis++) apart += (a[axis * 3 + row] - b[bAt + axis * 3 + row]) * point[pointAt + axis]
    squared += apart * apart
  }
  return Math.sqrt(squared)
}
