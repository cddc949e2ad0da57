import { inverseOf, type Matrix, product } from '../../math/matrix.ts'
import { type Binding, INFLUENCES } from '../../rig/model.ts'
import { field, int } from './binary.ts'
import type { FbxFile, ObjectId } from './fbx-file.ts'
import type { Mesh } from './geometry.ts'
import { evenScale, type FbxTree } from './tree.ts'

/** The mesh's own node has no transform, so its vertices are where they were bound. */
export function addSkin(
  file: FbxFile,
  tree: FbxTree,
  models: readonly ObjectId[],
  mesh: Mesh,
  binding: Binding,
): ObjectId {
  const skin = file.add('Deformer', mesh.name, 'Skin', [
    field('Version', int(101)),
    field('Link_DeformAcuracy', 50),
    field('SkinningType', 'Linear'),
  ])
  const fbxToMesh = inverseOf(mesh.toFbx)
  for (const [slot, weights] of weightsBySlot(mesh, binding).entries()) {
    if (weights.size === 0) continue
    const node = binding.nodes[slot]
    const toBone = product(evenScale(tree.units[node]), binding.meshToNodes[slot], fbxToMesh)
    const cluster = file.add('SubDeformer', tree.skeleton.names[node], 'Cluster', [
      field('Version', int(100)),
      field('UserData', '', ''),
      field('Indexes', Int32Array.from(weights.keys())),
      field('Weights', Float64Array.from(weights.values())),
      field('Transform', toBone),
      field('TransformLink', inverseOf(toBone)),
      field('TransformAssociateModel', armatureMatrixOf(tree, node)),
    ])
    file.connect(cluster, skin)
    file.connect(models[node], cluster)
  }
  return skin
}

/** Each vertex's weights add up to one. One with none follows the first joint, as it does on the stage. */
function weightsBySlot({ pieces }: Mesh, { nodes }: Binding): Map<number, number>[] {
  const bySlot = nodes.map(() => new Map<number, number>())
  let place = 0
  for (const { patch, vertices } of pieces) {
    const { slots = [], weights = [] } = patch.skin ?? {}
    for (const vertex of vertices) {
      const used = Array.from({ length: INFLUENCES }, (_, i) => vertex * INFLUENCES + i).filter(
        (at) => weights[at] > 0 && slots[at] < nodes.length,
      )
      const total = used.reduce((sum, at) => sum + weights[at], 0)
      for (const at of used) bySlot[slots[at]].set(place, (bySlot[slots[at]].get(place) ?? 0) + weights[at] / total)
      if (used.length === 0) bySlot[0].set(place, 1)
      place++
    }
  }
  return bySlot
}

/** Of the group above a bone's skeleton. Without it, Blender misplaces a skin whose armature lies in another group. */
function armatureMatrixOf(tree: FbxTree, node: number): Matrix {
  if (node < 0) return evenScale(1)
  if (tree.kinds[node] === 'bone') return armatureMatrixOf(tree, tree.parentOf(node))
  return tree.matrixOf(node, tree.bindPose.nodesInFile[node])
}
