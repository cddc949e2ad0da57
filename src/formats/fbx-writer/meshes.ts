// Which meshes an FBX has, and where they hang.
import { mat4 } from 'gl-matrix'
import { matrixAt, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import type { Binding, Model } from '../../rig/model.ts'
import { patchesOf, restMatricesInFile } from '../../rig/surface.ts'
import { hiddenNodesOf } from '../gltf/hierarchy.ts'
import { meshNodeOf } from '../gltf/lift-mesh.ts'
import type { Gltf } from '../gltf/schema.ts'
import { uniqueNames } from '../unique-names.ts'
import type { Mesh } from './geometry.ts'
import type { Piece, PieceReader } from './pieces.ts'
import { evenScale, type FbxTree } from './tree.ts'

export interface PlacedMesh extends Mesh {
  /** A skinned mesh lies at the top of the scene. */
  binding: Binding | undefined
  /** Whether its node's own model holds it. A rigid one otherwise hangs under that. */
  isOnNode: boolean
}

export function meshesOf(
  json: Gltf,
  model: Model,
  tree: FbxTree,
  reader: PieceReader,
  movedNodes: ReadonlySet<number>,
): PlacedMesh[] {
  const { names, subtreeEnds } = model.skeleton
  const rest = restMatricesInFile(model.skeleton)
  const hidden = hiddenNodesOf(json)
  const meshes = tree.kinds.flatMap((kind, node) => {
    if (hidden.has(model.fileNodes[node])) return []
    const byBinding = new Map<Binding | undefined, Piece[]>()
    for (const patch of patchesOf(model, node))
      for (const piece of reader.piecesOf(patch, meshNodeOf(json, model, node)))
        remembered(byBinding, patch.skin?.binding, () => []).push(piece)
    // A model is a bone or a mesh, never both, and Blender drops the keys of a mesh within an armature.
    const isFree = kind === 'group' && !movedNodes.has(node) && subtreeEnds[node] === node + 1
    return [...byBinding].map(([binding, pieces]) => {
      const meshInFile = binding && tree.bindPose.meshesInFile.get(binding)
      const toFbx = meshInFile ? product(tree.fileToFbx, meshInFile) : evenScale(tree.units[node])
      // In glTF the node says which way a mesh's triangles face, even where joints place it.
      const isMirrored = (binding ? mat4.determinant(matrixAt(rest, node)) : tree.units[node]) < 0
      const isOnNode = isFree && !binding
      return { node, pieces, binding, toFbx, isMirrored, isOnNode, keepsName: isOnNode || kind === 'absent' }
    })
  })
  const wanted = meshes.map(({ node, keepsName }) => (keepsName ? '' : `${names[node]}_mesh`))
  const unique = uniqueNames([...names, ...wanted]).slice(names.length)
  return meshes.map(({ keepsName, ...mesh }, i) => ({ ...mesh, name: keepsName ? names[mesh.node] : unique[i] }))
}
