// An actor's meshes on its rebuilt skeleton. A skin stays where it was at rest, however its joints were moved.
import { areAlike, inverseOf, type Matrix, product } from '../math/matrix.ts'
import { remembered } from '../math/remembered.ts'
import { type Binding, INFLUENCES, type Patch, type Skin } from '../rig/model.ts'
import { patchesOf, vertexCountOf } from '../rig/surface.ts'
import type { Assets } from './assets.ts'
import { type Rebuilding, WEIGHT_ROW } from './build.ts'

export function builtPatches(rebuilding: Rebuilding, assets: Assets): Patch[] {
  const { file, nodes, indexOf, restBefore, restAfter } = rebuilding
  const carriedBindings = new Map<Binding, Binding>()
  return nodes.flatMap(({ id, shape, weights }, node) => {
    const own =
      typeof shape === 'object'
        ? patchesOf(assets.model(shape.model), shape.node).map((patch) => ({ ...patch, skin: null }))
        : patchesOf(file, shape === 'own' ? id : -1)
    const rows = weights.map((asset) => assets.samples(asset))
    let firstVertex = 0
    return own.map((patch): Patch => {
      const { skin } = patch
      const start = firstVertex
      firstVertex += vertexCountOf([patch])
      if (rows.length > 0 || skin?.binding.nodes.some((joint) => !indexOf.has(joint)))
        return { ...patch, node, skin: reweighted(patch, node, rows, start, rebuilding) }
      if (!skin) return { ...patch, node }
      const carry = (): Binding => carried(skin.binding, node, rebuilding)
      const isInPlace = areAlike(restBefore(id), restAfter(node))
      const binding = isInPlace ? remembered(carriedBindings, skin.binding, carry) : carry()
      return { ...patch, node, skin: { ...skin, binding } }
    })
  })
}

/** A binding of the file's, on the same joints where they are now. A matrix that needs no change is the very same. */
function carried(binding: Binding, node: number, rebuilding: Rebuilding): Binding {
  const meshToFiles = meshToFilesOf(binding, node, rebuilding)
  const nodes = binding.nodes.map((id) => rebuilding.indexOf.get(id) ?? 0)
  const meshToNodes = nodes.map((joint, slot) => {
    const [rest, before] = [rebuilding.restAfter(joint), binding.meshToNodes[slot]]
    return areAlike(product(rest, before), meshToFiles[slot]) ? before : product(inverseOf(rest), meshToFiles[slot])
  })
  return { nodes, meshToNodes }
}

/** Where each joint of a binding put the mesh at rest, and then where the mesh's own node was moved. */
function meshToFilesOf(binding: Binding, node: number, { nodes, restBefore, restAfter }: Rebuilding): Matrix[] {
  const move = product(restAfter(node), inverseOf(restBefore(nodes[node].id)))
  return binding.nodes.map((id, slot) => product(move, restBefore(id), binding.meshToNodes[slot]))
}

/** A skin that is bound to every joint, with the rows laid over what the file gave it. */
function reweighted(
  patch: Patch,
  node: number,
  rows: readonly Float32Array[],
  firstVertex: number,
  rebuilding: Rebuilding,
): Skin {
  const { skin } = patch
  const binding = bindingToAll(skin?.binding, node, rebuilding)
  const slotOf = new Map(binding.nodes.map((joint, slot) => [rebuilding.nodes[joint].id, slot]))
  const vertexCount = vertexCountOf([patch])
  const [slots, weights] = [new Uint16Array(vertexCount * INFLUENCES), new Float32Array(vertexCount * INFLUENCES)]
  const put = (at: number, id: number, weight: number): void => {
    const slot = weight > 0 ? slotOf.get(id) : undefined
    slots[at] = slot ?? 0
    weights[at] = slot === undefined ? 0 : weight
  }
  for (let at = 0; skin && at < slots.length; at++) put(at, skin.binding.nodes[skin.slots[at]], skin.weights[at])
  for (const numbers of rows) {
    for (let row = 0; row < numbers.length; row += WEIGHT_ROW.size) {
      const vertex = numbers[row] - firstVertex
      for (let i = 0; vertex >= 0 && vertex < vertexCount && i < INFLUENCES; i++)
        put(vertex * INFLUENCES + i, numbers[row + WEIGHT_ROW.ids + i], numbers[row + WEIGHT_ROW.weights + i])
    }
  }
  return { binding, slots, weights }
}

/** A file's rest pose need not be its bind pose, so a joint that is new to a skin holds it as the one above does. */
function bindingToAll(before: Binding | undefined, node: number, rebuilding: Rebuilding): Binding {
  const { nodes, skeleton, restAfter } = rebuilding
  const known = before ? meshToFilesOf(before, node, rebuilding) : [restAfter(node)]
  const slotsBefore = new Map(before?.nodes.map((id, slot) => [id, slot]))
  const meshToFiles: Matrix[] = []
  for (const [index, { id }] of nodes.entries())
    meshToFiles.push(known[slotsBefore.get(id) ?? -1] ?? meshToFiles[skeleton.parents[index]] ?? known[0])
  const joints = [...nodes.keys()].filter((index) => nodes[index].kind === 'joint')
  const bound = joints.length > 0 ? joints : [node]
  return { nodes: bound, meshToNodes: bound.map((joint) => product(inverseOf(restAfter(joint)), meshToFiles[joint])) }
}
