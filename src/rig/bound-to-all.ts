import { inverseOf, type Matrix, matrixAt, product } from '../math/matrix.ts'
import { remembered } from '../math/remembered.ts'
import { type Binding, INFLUENCES, type Model, type Patch } from './model.ts'
import { partsOf } from './parts.ts'
import { restMatricesInFile, vertexCountOf } from './surface.ts'

/** The same model, with every patch a skin that any joint could move. A slot means the same node in all of them. */
export function boundToAll(model: Model): { model: Model; slotOfNode: ReadonlyMap<number, number> } {
  const { skeleton } = model
  const carriers = new Map(partsOf(model).map(({ node, carrier }) => [node, carrier ?? node]))
  const moversOf = ({ skin, node }: Patch): readonly number[] => skin?.binding.nodes ?? [carriers.get(node) ?? node]
  const nodes = [...new Set([...skeleton.joints, ...model.patches.flatMap(moversOf)])]
  const slotOfNode = new Map(nodes.map((node, slot) => [node, slot]))
  const rests = restMatricesInFile(skeleton)
  const bindings = new Map<Binding | number, Binding>()

  // As when weights are stored, a joint that is new to a skin holds it as the one above does.
  const widened = (before: Binding | undefined, own: number): Binding => {
    const known = new Map(
      before?.nodes.map((node, slot) => [node, product(matrixAt(rests, node), before.meshToNodes[slot])]),
    )
    const meshToFiles: Matrix[] = []
    const atTop = known.get(before?.nodes[0] ?? -1) ?? matrixAt(rests, own)
    for (const [node, parent] of skeleton.parents.entries())
      meshToFiles.push(known.get(node) ?? meshToFiles[parent] ?? atTop)
    return { nodes, meshToNodes: nodes.map((node) => product(inverseOf(matrixAt(rests, node)), meshToFiles[node])) }
  }

  const patches = model.patches.map((patch): Patch => {
    const { skin, node } = patch
    const binding = remembered(bindings, skin?.binding ?? node, () => widened(skin?.binding, node))
    const moverSlots = moversOf(patch).map((mover) => slotOfNode.get(mover) ?? 0)
    const slots = new Uint16Array(vertexCountOf([patch]) * INFLUENCES).map((_, at) => moverSlots[skin?.slots[at] ?? 0])
    // A vertex with no weight goes with its first slot.
    return {
      ...patch,
      skin: { binding, slots, weights: skin?.weights.subarray(0, slots.length) ?? new Float32Array(slots.length) },
    }
  })
  return { model: { ...model, patches }, slotOfNode }
}
