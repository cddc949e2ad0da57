// glTF binds each skin in a space of its own. FBX wants one pose of the whole scene, in which every skin was bound.
import { mat4 } from 'gl-matrix'
import { LOCAL_SIZE } from '../../math/affine.ts'
import { inverseOf, type Matrix, matrixAt, matrixOfLocal, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import type { Binding, Model } from '../../rig/model.ts'
import { restMatricesInFile } from '../../rig/surface.ts'

export interface BindPose {
  /** For each node, from its own space to the file's. */
  nodesInFile: Matrix[]
  /** For each skin, from its mesh's space to the file's. */
  meshesInFile: Map<Binding, Matrix>
}

/** Between two unit turns, about 40 degrees. */
const MOST_LEAN = 1

export function bindPoseOf({ skeleton, patches }: Model): BindPose {
  const rest = restMatricesInFile(skeleton)
  // A joint that moves no vertex may have any matrix at all.
  const uses = new Map<Binding, { meshNode: number; slots: Set<number> }>()
  for (const { node, skin } of patches) {
    if (!skin) continue
    const { slots } = remembered(uses, skin.binding, () => ({ meshNode: node, slots: new Set<number>() }))
    for (let at = 0; at < skin.weights.length; at++) if (skin.weights[at] > 0) slots.add(skin.slots[at])
  }

  const bound = new Map<number, Matrix>()
  const meshesInFile = new Map<Binding, Matrix>()
  for (const [binding, { meshNode, slots }] of uses) {
    const { nodes, meshToNodes } = binding
    const fromTheTop = [...slots].sort((a, b) => nodes[a] - nodes[b])
    const anchor = fromTheTop.find((slot) => bound.has(nodes[slot])) ?? fromTheTop[0] ?? 0
    const shared = bound.get(nodes[anchor])
    let meshInFile = product(shared ?? matrixAt(rest, nodes[anchor]), meshToNodes[anchor])
    // The hips of a file that rests in mid-stride would tilt the whole bind pose, where its mesh's node stands straight.
    if (!shared && leansOnly(matrixAt(rest, meshNode), meshInFile)) meshInFile = matrixAt(rest, meshNode)
    meshesInFile.set(binding, meshInFile)
    for (const slot of slots) remembered(bound, nodes[slot], () => product(meshInFile, inverseOf(meshToNodes[slot])))
  }

  const nodesInFile: Matrix[] = []
  for (const [node, parent] of skeleton.parents.entries()) {
    const local = matrixOfLocal(skeleton.restLocals.subarray(node * LOCAL_SIZE, (node + 1) * LOCAL_SIZE))
    nodesInFile.push(bound.get(node) ?? (parent < 0 ? local : product(nodesInFile[parent], local)))
  }
  return { nodesInFile, meshesInFile }
}

/** Whether the second is the first, turned by a little and no larger or smaller. */
function leansOnly(upright: Matrix, leaning: Matrix): boolean {
  const between = product(inverseOf(upright), leaning)
  const lean = Math.sqrt(2 * Math.max(3 - between[0] - between[5] - between[10], 0))
  return Math.abs(mat4.determinant(between) - 1) < 1e-3 && lean > 1e-3 && lean < MOST_LEAN
}
