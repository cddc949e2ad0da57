import { vec3 } from 'gl-matrix'
import { Box3, BufferAttribute, BufferGeometry, Matrix4, Quaternion, Vector3 } from 'three'
import { BVH, MeshBVH } from 'three-mesh-bvh'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import type { NearGround } from './near-ground.ts'

/** The tree is in the file's space, so that one serves every copy of a model wherever it moves. */
const trees = new WeakMap<Model, MeshBVH>()
const [translation, turn, size] = [new Vector3(), new Quaternion(), new Vector3()]
const ONE = new Vector3(1, 1, 1)
const corner = newVec3()

/** A model's rest surface, placed by `fileToScene`, then turned by `rotation`, then moved by `position`. */
export class GroundPiece {
  readonly position: Vec3 = newVec3()
  readonly rotation: Quat = newQuat()
  private readonly model: Model
  private readonly placed: Matrix4
  private readonly toScene = new Matrix4()
  private readonly fileScale: number
  private bounds: Box3 | null = null
  private column = new Box3()
  private near: NearGround | null = null

  constructor(model: Model, { position, rotation, scale }: Placement) {
    this.model = model
    this.fileScale = scale
    this.placed = new Matrix4().compose(
      translation.fromArray(position),
      turn.fromArray(rotation),
      size.setScalar(scale),
    )
  }

  /** Its middle, and how far it is from corner to corner. */
  extent(): { centre: Vec3; metres: number } {
    const box = this.boundsInFile
    const centre = box.getCenter(new Vector3()).applyMatrix4(this.matrixToScene()).toArray()
    return { centre, metres: box.min.distanceTo(box.max) * this.fileScale }
  }

  /** Adds every triangle that may lie in a box of the scene. */
  gather(columnInScene: Box3, near: NearGround): void {
    if (this.model.surface.triangles.length === 0) return
    this.column = columnInScene
    this.near = near
    this.matrixToScene()
    // A search allocates, and most pieces are nowhere near.
    if (!this.search.intersectsBounds(this.boundsInFile)) return
    // The mesh's own method copies the callbacks at each call, which takes many times as long as the search.
    BVH.prototype.shapecast.call(this.tree, this.search)
  }

  private get tree(): MeshBVH {
    return remembered(trees, this.model, this.buildTree)
  }

  private get boundsInFile(): Box3 {
    this.bounds ??= this.tree.getBoundingBox(new Box3())
    return this.bounds
  }

  private matrixToScene(): Matrix4 {
    return this.toScene
      .compose(translation.fromArray(this.position), turn.fromArray(this.rotation), ONE)
      .multiply(this.placed)
  }

  private readonly buildTree = (): MeshBVH => treeOf(this.model)

  private readonly search = {
    intersectsBounds: ({ min, max }: Box3): boolean => {
      const { elements } = this.toScene
      const { min: low, max: high } = this.column
      for (let axis = 0; axis < 3; axis++) {
        const x = elements[axis]
        const y = elements[axis + 4]
        const z = elements[axis + 8]
        const middle = (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2 + elements[axis + 12]
        const half = (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2
        if (!(middle + half >= low.getComponent(axis) && middle - half <= high.getComponent(axis))) return false
      }
      return true
    },
    intersectsRange: (firstTriangle: number, count: number): boolean => {
      const { positionsInFile } = this.model.surface
      const triangles = (this.tree.geometry.index as BufferAttribute).array
      for (let at = firstTriangle * 3; at < (firstTriangle + count) * 3; at++) {
        for (let axis = 0; axis < 3; axis++) corner[axis] = positionsInFile[triangles[at] * 3 + axis]
        this.near?.add(vec3.transformMat4(corner, corner, this.toScene.elements) as Vec3)
      }
      return false
    },
  }
}

function treeOf({ surface: { positionsInFile, triangles } }: Model): MeshBVH {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positionsInFile, 3))
  // Building sorts the triangles in place.
  return new MeshBVH(geometry.setIndex(new BufferAttribute(triangles.slice(), 1)), {
    verbose: false,
    targetLeafSize: 2,
  })
}
