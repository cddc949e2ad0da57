import { vec3 } from 'gl-matrix'
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { newQuat, newVec3, unrotate, Y_AXIS } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'

/** Vertices are single precision, so a point that lies on a surface may be just under it. */
const SLACK_METRES = 1e-5
const SKY_METRES = 1000
const MOST_SURFACES = 16
const LEAST_THICKNESS_METRES = 1e-3
const DOWN: Readonly<Vec3> = [0, -1, 0]

const trees = new WeakMap<Model, MeshBVH>()
const ray = new Ray()
const origin = newVec3()
const direction = newVec3()

/** All that a foot or a hand can rest on. */
export class Ground {
  readonly pieces: GroundPiece[] = []

  /** The highest surface at or below a point. The floor is solid: it hides what is under it, and is always found. */
  heightUnder(pointInScene: Readonly<Vec3>, outNormal: Vec3): number {
    vec3.copy(outNormal, Y_AXIS)
    let height = 0
    for (let i = 0; i < this.pieces.length; i++) height = this.pieces[i].heightOver(height, pointInScene, outNormal)
    return height
  }

  /** The same, but for a point that is buried, the surface that it is under. A table or a roof has two, and buries nothing. */
  surfaceAt(pointInScene: Readonly<Vec3>): number {
    const [x, y, z] = pointInScene
    let height = this.heightUnder(pointInScene, newVec3())
    for (const piece of this.pieces) {
      const above: number[] = []
      for (let top = SKY_METRES; above.length < MOST_SURFACES; top -= LEAST_THICKNESS_METRES) {
        top = piece.heightOver(y, [x, top, z], newVec3())
        if (top <= y) break
        above.push(top)
      }
      if (above.length % 2 === 1) height = Math.max(height, above[above.length - 1])
    }
    return height
  }
}

/** A model's rest surface, placed by `fileToScene`, then turned by `rotation`, then moved by `position`. */
export class GroundPiece {
  readonly position: Vec3 = newVec3()
  readonly rotation: Quat = newQuat()
  private readonly model: Model
  private readonly fileToScene: Placement

  constructor(model: Model, fileToScene: Placement) {
    this.model = model
    this.fileToScene = fileToScene
  }

  /** Its middle, and how far it is from corner to corner. */
  extent(): { centre: Vec3; metres: number } {
    const { fileToScene } = this
    const box = treeOf(this.model).getBoundingBox(new Box3())
    const centre = box.getCenter(new Vector3()).multiplyScalar(fileToScene.scale).toArray()
    for (const { rotation, position } of [fileToScene, this])
      vec3.add(centre, vec3.transformQuat(centre, centre, rotation), position)
    return { centre, metres: box.min.distanceTo(box.max) * fileToScene.scale }
  }

  /** Its highest surface between a level and a point. With none, it returns the level and leaves the normal. */
  heightOver(level: number, pointInScene: Readonly<Vec3>, outNormal: Vec3): number {
    const { model, fileToScene, position, rotation } = this
    const top = pointInScene[1] + SLACK_METRES
    if (model.surface.triangles.length === 0 || !(top > level)) return level

    // The ray goes to the file's space, so that one tree serves every copy of the model wherever it moves.
    vec3.subtract(origin, vec3.set(origin, pointInScene[0], top, pointInScene[2]), position)
    vec3.subtract(origin, unrotate(origin, origin, rotation), fileToScene.position)
    vec3.scale(origin, unrotate(origin, origin, fileToScene.rotation), 1 / fileToScene.scale)
    unrotate(direction, unrotate(direction, DOWN, rotation), fileToScene.rotation)
    if (!Number.isFinite(vec3.dot(origin, direction))) return level
    ray.origin.fromArray(origin)
    ray.direction.fromArray(direction)
    const hit = treeOf(model).raycastFirst(ray, DoubleSide, 0, (top - level) / fileToScene.scale)
    if (!hit?.face) return level

    hit.face.normal.toArray(outNormal)
    vec3.transformQuat(outNormal, vec3.transformQuat(outNormal, outNormal, fileToScene.rotation), rotation)
    if (outNormal[1] < 0) vec3.negate(outNormal, outNormal)
    return Math.max(top - hit.distance * fileToScene.scale, level)
  }
}

function treeOf(model: Model): MeshBVH {
  const known = trees.get(model)
  if (known) return known
  const { positionsInFile, triangles } = model.surface
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positionsInFile, 3))
  // Building sorts the triangles in place.
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(triangles.slice(), 1)), { verbose: false })
  trees.set(model, tree)
  return tree
}
