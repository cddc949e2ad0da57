import { Bone, BufferAttribute, BufferGeometry, Group, Matrix4, Mesh, Object3D, Skeleton, SkinnedMesh } from 'three'
import { type Morphs, restMorphWeights } from '../evaluate/morphs.ts'
import { AFFINE_SIZE, affineToMatrix4 } from '../math/affine.ts'
import { remembered } from '../math/remembered.ts'
import { type Binding, INFLUENCES, type Model, type Patch, type Skin } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { sharesOf } from '../rig/weight-table.ts'

/** One primitive as it is drawn. */
export interface Drawn {
  mesh: Mesh
  patch: Patch
}

/** A model's meshes in one flat group. Matrices come straight from the evaluator, so three walks no hierarchy. */
export class Character {
  readonly group = new Group()
  readonly drawn: readonly Drawn[]
  private readonly skeletons = new Map<Binding, Skeleton>()

  /** `primitivesOf` gives what three's loader made of a node's mesh. That lends its looks; the model says what moves it. */
  constructor(model: Model, primitivesOf: (node: number) => readonly Object3D[]) {
    this.drawn = model.patches.flatMap((patch) =>
      patch.primitives.flatMap((primitive) => {
        const loaded = primitivesOf(patch.node)[primitive]
        if (!(loaded instanceof Mesh)) return []
        return { patch, mesh: patch.skin ? this.skinnedCopy(loaded, patch.skin) : rigidCopy(loaded) }
      }),
    )
    for (const { mesh } of this.drawn) {
      mesh.matrixAutoUpdate = false
      mesh.castShadow = true
      // Morph targets add up, so they can carry a mesh out of its bounds.
      if (mesh.morphTargetInfluences) mesh.frustumCulled = false
      this.group.add(mesh)
    }
  }

  show(pose: PoseBuffer): void {
    const matrices = pose.matricesInScene()
    for (const [{ nodes }, { bones }] of this.skeletons) {
      for (let slot = 0; slot < nodes.length; slot++)
        affineToMatrix4(bones[slot].matrixWorld.elements, matrices, nodes[slot] * AFFINE_SIZE)
    }
    for (const { mesh, patch } of this.drawn) {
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

  /** Frees what it made itself. Call it before another character of the same files is drawn, as they share vertices. */
  dispose(): void {
    for (const skeleton of this.skeletons.values()) skeleton.dispose()
    for (const { mesh } of this.drawn) mesh.geometry.dispose()
  }

  private skinnedCopy(loaded: Mesh, skin: Skin): SkinnedMesh {
    const mesh = new SkinnedMesh()
    Mesh.prototype.copy.call(mesh, loaded, false)
    mesh.geometry = withSkin(loaded.geometry, skin)
    mesh.skeleton = remembered(this.skeletons, skin.binding, () => {
      const inverses = skin.binding.meshToNodes.map((matrix) => new Matrix4().fromArray(matrix))
      const bones = inverses.map(() => new Bone())
      return new Skeleton(bones, inverses)
    })
    // A skinned mesh's own update would overwrite the `bindMatrixInverse` that `show` sets, in either bind mode.
    mesh.updateMatrixWorld = Object3D.prototype.updateMatrixWorld
    // Its bounds are those of the bind pose, which says nothing of where it is animated to.
    mesh.frustumCulled = false
    return mesh
  }
}

function rigidCopy(loaded: Mesh): Mesh {
  return loaded instanceof SkinnedMesh ? new Mesh().copy(loaded, false) : loaded.clone(false)
}

/** The same vertices, with other weights. */
function withSkin(loaded: BufferGeometry, skin: Skin): BufferGeometry {
  const { index, attributes, morphAttributes, morphTargetsRelative, groups } = loaded
  const shared = { index, attributes: { ...attributes }, morphAttributes, morphTargetsRelative, groups }
  return Object.assign(new BufferGeometry(), shared)
    .setAttribute('skinIndex', new BufferAttribute(skin.slots.slice(), INFLUENCES))
    .setAttribute('skinWeight', new BufferAttribute(sharesOf(skin), INFLUENCES))
}
