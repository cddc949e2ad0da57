import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newPlacement, newQuat, newVec3, shortestTurn, unrotate, X_AXIS, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { farthestAlong } from '../math/vectors.ts'
import { boundsInScene } from '../rig/parts.ts'

const AS_IN_FILE = newPlacement()

/** The box round a prop as it is posed now, turned with it. All is in scene space. */
export class PropBox {
  readonly centre: Vec3
  /** Out of each of its six faces. */
  readonly normals: Vec3[]
  private readonly half: Vec3
  private readonly rotation: Quat
  private readonly prop: ActorEvaluator

  constructor(prop: ActorEvaluator, assets: Assets) {
    const { actor, actorSpace } = prop
    const { position, rotation, scale } = actor.fileToScene
    const { low, high, centre } = boundsInScene(assets.modelOf(actor), AS_IN_FILE)
    this.prop = prop
    this.half = high.map((end, axis) => ((end - low[axis]) * scale) / 2) as Vec3
    this.centre = vec3.transformQuat(newVec3(), centre, rotation) as Vec3
    vec3.subtract(this.centre, vec3.scaleAndAdd(this.centre, position, this.centre, scale), actor.home)
    actorSpace.toScene('position', this.centre)
    this.rotation = quat.multiply(newQuat(), actorSpace.rotation, rotation) as Quat
    this.normals = [X_AXIS, Y_AXIS, Z_AXIS]
      .map((axis) => vec3.transformQuat(newVec3(), axis, this.rotation) as Vec3)
      .flatMap((axis) => [axis, vec3.negate(newVec3(), axis) as Vec3])
  }

  /** How far it goes from its centre in a direction. */
  metresAlong(direction: Readonly<Vec3>): number {
    return vec3.dot(unrotate(newVec3(), direction, this.rotation).map(Math.abs), this.half)
  }

  /** From its surface, and negative inside. */
  metresTo(point: Readonly<Vec3>): number {
    const inBox = unrotate(newVec3(), vec3.subtract(newVec3(), point, this.centre) as Vec3, this.rotation)
    const beyond = inBox.map((each, axis) => Math.abs(each) - this.half[axis])
    return Math.hypot(...beyond.map((each) => Math.max(each, 0))) + Math.min(Math.max(...beyond), 0)
  }

  /** Where its root is when it lies flat on the ground under it, or on ground that it has sunk into by up to `sunkMetres`. */
  atRest(sunkMetres: number): { position: Vec3; rotation: Quat; fallMetres: number } {
    const { centre, prop } = this
    const normal = newVec3()
    const level = prop.ground().heightUnder(vec3.scaleAndAdd(newVec3(), centre, Y_AXIS, sunkMetres) as Vec3, normal)
    const top = farthestAlong(this.normals, normal)
    const turn = shortestTurn(newQuat(), top, normal)
    const fallMetres = centre[1] - level - this.metresAlong(top) / normal[1]
    const position = vec3.subtract(newVec3(), prop.actorSpace.origin, centre) as Vec3
    vec3.add(position, vec3.transformQuat(position, position, turn), centre)
    position[1] -= fallMetres
    return { position, rotation: quat.multiply(turn, turn, prop.actorSpace.rotation) as Quat, fallMetres }
  }
}
