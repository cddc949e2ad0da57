import { mat4 } from 'gl-matrix'
import { INFLUENCES, type Model, type Patch } from './model.ts'
import { vertexCountOf } from './surface.ts'

export const triangleCountOf = ({ patches }: Model): number =>
  patches.reduce((count, { triangles }) => count + triangles.length / 3, 0)

/** All of a model's meshes as one skin, which takes one draw call. It has no morph targets. */
export function asOnePatch(model: Model): Patch {
  const vertexCount = vertexCountOf(model.patches)
  const positionsInMesh = new Float32Array(3 * vertexCount)
  const triangles = new Uint32Array(3 * triangleCountOf(model))
  const slots = new Float32Array(INFLUENCES * vertexCount)
  const weights = new Float32Array(INFLUENCES * vertexCount)
  const binding = { nodes: [] as number[], meshToNodes: [] as Float64Array[] }
  const firstSlots = new Map<object, number>()
  let [vertex, corner] = [0, 0]
  for (const patch of model.patches) {
    const { skin, node } = patch
    const own = skin?.binding ?? { nodes: [node], meshToNodes: [Float64Array.from(mat4.create())] }
    const firstSlot = firstSlots.get(own) ?? binding.nodes.length
    if (!firstSlots.has(own)) {
      firstSlots.set(own, firstSlot)
      binding.nodes.push(...own.nodes)
      binding.meshToNodes.push(...own.meshToNodes)
    }
    positionsInMesh.set(patch.positionsInMesh, 3 * vertex)
    for (const index of patch.triangles) triangles[corner++] = vertex + index
    for (let at = 0; at < (INFLUENCES * patch.positionsInMesh.length) / 3; at++) {
      slots[INFLUENCES * vertex + at] = firstSlot + (skin?.slots[at] ?? 0)
      weights[INFLUENCES * vertex + at] = skin?.weights[at] ?? (at % INFLUENCES === 0 ? 1 : 0)
    }
    vertex += patch.positionsInMesh.length / 3
  }
  const { node } = model.patches[0]
  return { node, primitives: [0], positionsInMesh, triangles, skin: { binding, slots, weights }, morphs: [] }
}
