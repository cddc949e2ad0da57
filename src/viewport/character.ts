import { Bone, Group, Matrix4, Mesh, Object3D, Skeleton, SkinnedMesh } from 'three'
import { type Morphs, restMorphWeights } from '../evaluate/morphs.ts'
import { AFFINE_SIZE, affineToMatrix4 } from '../math/affine.ts'
import { remembered } from '../math/remembered.ts'
import type { Binding, Model, Skin } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Outfit } from './light/outfit.ts'
import { OwnGeometries } from './own-geometries.ts'
import { type Piece, type PrimitivesOf, piecesOf } from './pieces.ts'

/** A model's meshes in one flat group. Matrices come straight from the evaluator, so three walks no hierarchy. */
export class Character {
  readonly group = new Group()
  readonly drawn: readonly Piece[]
  private readonly skeletons = new Map<Binding, Skeleton>()
  private readonly geometries = new OwnGeometries()

  /** With an outfit, it is drawn in fewer and lighter pieces. */
  constructor(model: Model, primitivesOf: PrimitivesOf, outfit?: Outfit) {
    const pieces = piecesOf(model, primitivesOf)
    this.drawn = (outfit?.merge(model, pieces) ?? pieces).map((piece) => ({ ...piece, mesh: this.copyOf(piece) }))
    for (const { mesh } of this.drawn) this.group.add(mesh)
  }

  show(pose: PoseBuffer): void {
    const matrices = pose.matricesInScene()
    for (const [{ nodes }, { bones }] of this.skeletons) {
      for (let slot = 0; slot < nodes.length; slot++)
        affineToMatrix4(bones[slot].matrixWorld.elements, matrices, nodes[slot] * AFFINE_SIZE)
    }
    for (const { mesh, patch, surfaceVertices } of this.drawn) {
      // A merged skin belongs to no node.
      if (surfaceVertices) continue
      affineToMatrix4(mesh.matrix.elements, matrices, patch.node * AFFINE_SIZE)
      mesh.matrixWorldNeedsUpdate = true
      // The joints alone place a skin. Its own matrix is there only to say whether it is mirrored.
      if (!(mesh instanceof SkinnedMesh)) continue
      if (mesh.matrix.determinant() === 0) mesh.matrix.identity()
      mesh.bindMatrixInverse.copy(mesh.matrix).invert()
    }
  }

  /** With none, the morph targets are at rest. */
  showMorphs(morphs: Morphs | null): void {
    for (const { mesh, patch } of this.drawn) {
      const weights = mesh.morphTargetInfluences
      if (weights && morphs) morphs.weightsOf(patch, weights)
      else if (weights) restMorphWeights(patch, weights)
    }
  }

  /** Frees what it made itself. */
  dispose(): void {
    for (const skeleton of this.skeletons.values()) skeleton.dispose()
    for (const { mesh } of this.drawn) mesh.geometry.dispose()
  }

  private copyOf({ mesh: loaded, patch: { skin } }: Piece): Mesh {
    const mesh = skin ? this.skinnedCopy(loaded, skin) : rigidCopy(loaded)
    mesh.geometry = this.geometries.like(loaded.geometry, skin)
    mesh.matrixAutoUpdate = false
    // Bounds are those of the bind pose, which says nothing of where a skin or a morph target takes a mesh.
    mesh.frustumCulled = !skin && !mesh.morphTargetInfluences
    return mesh
  }

  private skinnedCopy(loaded: Mesh, { binding }: Skin): SkinnedMesh {
    const mesh = new SkinnedMesh()
    Mesh.prototype.copy.call(mesh, loaded, false)
    mesh.skeleton = remembered(this.skeletons, binding, () => {
      const inverses = binding.meshToNodes.map((matrix) => new Matrix4().fromArray(matrix))
      const bones = inverses.map(() => new Bone())
      return new Skeleton(bones, inverses)
    })
    // A skinned mesh's own update would overwrite the `bindMatrixInverse` that `show` sets, in either bind mode.
    mesh.updateMatrixWorld = Object3D.prototype.updateMatrixWorld
    // Without one, three would skin every vertex in script, only to sort the mesh.
    if (!loaded.geometry.boundingSphere) loaded.geometry.computeBoundingSphere()
    return Object.assign(mesh, { boundingSphere: loaded.geometry.boundingSphere })
  }
}

function rigidCopy(loaded: Mesh): Mesh {
  return loaded instanceof SkinnedMesh ? new Mesh().copy(loaded, false) : loaded.clone(false)
}
