import { Group, Mesh, Object3D, type Skeleton, SkinnedMesh } from 'three'
import { AFFINE_SIZE, affineToMatrix4 } from '../math/affine.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'

interface Placed {
  object: Object3D
  node: number
}

/** A model's meshes in one flat group. Matrices come straight from the evaluator, so three walks no hierarchy. */
export class Character {
  readonly group = new Group()
  readonly meshes: readonly Mesh[]
  readonly skeletons: ReadonlySet<Skeleton>
  private readonly pieces: readonly Placed[]
  private readonly bones: readonly Placed[]

  /** `objects` has what three's loader made of each node of the skeleton. */
  constructor(objects: readonly Object3D[]) {
    const nodeOf = new Map(objects.map((object, node) => [object, node]))
    // The loader hangs a node's own meshes under it, in groups that are no node of the file.
    const meshesOf = (object: Object3D): Mesh[] => [
      ...(object instanceof Mesh ? [object] : []),
      ...object.children.filter((child) => !nodeOf.has(child)).flatMap(meshesOf),
    ]
    const pieces = objects.flatMap((object, node) => meshesOf(object).map((mesh) => ({ object: mesh, node })))
    this.pieces = pieces
    this.meshes = pieces.map(({ object }) => object)
    const skinned = this.meshes.filter((mesh) => mesh instanceof SkinnedMesh)
    this.skeletons = new Set(skinned.map(({ skeleton }) => skeleton))
    const bones = new Set<Object3D>([...this.skeletons].flatMap((skeleton) => skeleton.bones))
    this.bones = objects.flatMap((object, node) => (bones.has(object) ? [{ object, node }] : []))

    for (const object of objects) object.clear()
    for (const mesh of this.meshes) {
      mesh.matrixAutoUpdate = false
      mesh.castShadow = true
      this.group.add(mesh)
    }
    for (const mesh of skinned) {
      // A skinned mesh's own update would overwrite the `bindMatrixInverse` that `show` sets, in either bind mode.
      mesh.updateMatrixWorld = Object3D.prototype.updateMatrixWorld
      // Its bounds are those of the bind pose, which says nothing of where it is animated to.
      mesh.frustumCulled = false
    }
  }

  show(pose: PoseBuffer): void {
    const matrices = pose.matricesInScene()
    for (const { object, node } of this.bones)
      affineToMatrix4(object.matrixWorld.elements, matrices, node * AFFINE_SIZE)
    for (const { object, node } of this.pieces) {
      affineToMatrix4(object.matrix.elements, matrices, node * AFFINE_SIZE)
      object.matrixWorldNeedsUpdate = true
      // The joints alone place a skin. Its own matrix is there only to say whether it is mirrored.
      if (object instanceof SkinnedMesh) object.bindMatrixInverse.copy(object.matrix).invert()
    }
  }
}
