// Where a model's vertices lie in a pose.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { type Matrix, matrixAt, product } from '../math/matrix.ts'
import { remembered } from '../math/remembered.ts'
import { type Binding, INFLUENCES, type Model, type Patch, type Surface } from './model.ts'
import { PoseBuffer } from './pose-buffer.ts'
import type { Skeleton } from './skeleton.ts'

/** A denser surface is sampled evenly, which still gives its sizes but leaves no triangles. */
export const MOST_VERTICES = 2_000_000

export const vertexCountOf = (patches: readonly Patch[]): number =>
  patches.reduce((sum, { positionsInMesh }) => sum + positionsInMesh.length / 3, 0)

const byNode = new WeakMap<Model, Map<number, Patch[]>>()

export function patchesOf(model: Model, node: number): readonly Patch[] {
  const known = remembered(byNode, model, () => {
    const grouped = new Map<number, Patch[]>()
    for (const patch of model.patches) remembered(grouped, patch.node, () => []).push(patch)
    return grouped
  })
  return known.get(node) ?? []
}

/** An affine matrix for each node at rest, from its own space to the file's. */
export function restMatricesInFile(skeleton: Skeleton): Float64Array {
  return new PoseBuffer(skeleton).matricesInScene()
}

export function surfaceOf(skeleton: Skeleton, patches: readonly Patch[]): Surface {
  const { positions, owners } = placeVertices(patches, restMatricesInFile(skeleton))
  const triangles = new Uint32Array(patches.reduce((sum, patch) => sum + patch.triangles.length, 0))
  let [filled, firstVertex] = [0, 0]
  for (const patch of patches) {
    for (const vertex of patch.triangles) triangles[filled++] = firstVertex + vertex
    firstVertex += vertexCountOf([patch])
  }
  return { positionsInFile: positions, owners, triangles }
}

/** Skins every vertex by an affine matrix for each node, into the space that those lead to. */
export function placeVertices(
  patches: readonly Patch[],
  nodeMatrices: Float64Array,
): { positions: Float32Array; owners: Int32Array } {
  const vertexCount = vertexCountOf(patches)
  const step = Math.ceil(vertexCount / MOST_VERTICES) || 1
  const owners = new Int32Array(Math.ceil(vertexCount / step))
  const positions = new Float32Array(owners.length * 3)
  const known = new Map<Binding, Matrix[]>()
  const moversOf = (binding: Binding): Matrix[] =>
    remembered(known, binding, () =>
      binding.nodes.map((node, slot) => product(matrixAt(nodeMatrices, node), binding.meshToNodes[slot])),
    )
  let [kept, vertex] = [0, 0]
  for (const patch of patches) {
    const count = vertexCountOf([patch])
    const movers = patch.skin ? moversOf(patch.skin.binding) : [matrixAt(nodeMatrices, patch.node)]
    for (; vertex < count; vertex += step) {
      owners[kept] = placeVertex(patch, vertex, movers)
      positions.set(placed, 3 * kept++)
    }
    vertex -= count
  }
  return { positions, owners }
}

const inMesh = newVec3()
const moved = newVec3()
const placed = newVec3()

/** Writes `placed`, and returns the node that moves the vertex most. */
function placeVertex({ node, positionsInMesh, skin }: Patch, vertex: number, movers: readonly Matrix[]): number {
  for (let axis = 0; axis < 3; axis++) inMesh[axis] = positionsInMesh[vertex * 3 + axis]
  vec3.zero(placed)
  let [ownerSlot, heaviest, total] = [0, 0, 0]
  for (let at = vertex * INFLUENCES; skin && at < (vertex + 1) * INFLUENCES; at++) {
    const [slot, weight] = [skin.slots[at], skin.weights[at]]
    if (weight === 0 || !movers[slot]) continue
    vec3.scaleAndAdd(placed, placed, vec3.transformMat4(moved, inMesh, movers[slot]), weight)
    total += weight
    if (weight > heaviest) [ownerSlot, heaviest] = [slot, weight]
  }
  if (total === 0) vec3.transformMat4(placed, inMesh, movers[0])
  else vec3.scale(placed, placed, 1 / total)
  return skin ? skin.binding.nodes[ownerSlot] : node
}
