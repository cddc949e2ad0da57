import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

const shift = newVec3()

/** Where the scene stands in the room. It is always upright. On the desktop, the room is the scene. */
export class Stage {
  /** Of the scene's origin. */
  readonly position = newVec3()
  readonly rotation = newQuat()
  /** Metres in the room for a metre of the scene. */
  scale = 1
  yawRadians = 0

  place(positionInRoom: Readonly<Vec3>, yawRadians: number, scale: number): void {
    vec3.copy(this.position, positionInRoom)
    quat.setAxisAngle(this.rotation, Y_AXIS, yawRadians)
    this.yawRadians = yawRadians
    this.scale = scale
  }

  /** As `place`, with any point of the scene in the origin's stead. */
  stand(pointInScene: Readonly<Vec3>, pointInRoom: Readonly<Vec3>, yawRadians: number, scale: number): void {
    this.place(pointInRoom, yawRadians, scale)
    this.slide(pointInScene)
  }

  /** What `place` must be given to put it back here. */
  get placement(): Parameters<Stage['place']> {
    return [[...this.position], this.yawRadians, this.scale]
  }

  /** Brings another point of the scene, so far off, to where each is now in the room. */
  slide(shiftInScene: Readonly<Vec3>): void {
    vec3.scaleAndAdd(this.position, this.position, vec3.transformQuat(shift, shiftInScene, this.rotation), -this.scale)
  }

  pointToRoom(out: Vec3, pointInScene: Readonly<Vec3>): Vec3 {
    vec3.scaleAndAdd(out, this.position, vec3.transformQuat(out, pointInScene, this.rotation), this.scale)
    return out
  }

  pointToScene(out: Vec3, pointInRoom: Readonly<Vec3>): Vec3 {
    vec3.scale(out, this.directionToScene(out, vec3.subtract(out, pointInRoom, this.position) as Vec3), 1 / this.scale)
    return out
  }

  /** The same turn in the scene's axes: only its axis changes. */
  turnToScene(out: Quat, turnInRoom: Readonly<Quat>): Quat {
    const [x, y, z] = this.directionToScene(shift, vec3.set(shift, turnInRoom[0], turnInRoom[1], turnInRoom[2]) as Vec3)
    return quat.set(out, x, y, z, turnInRoom[3]) as Quat
  }

  directionToScene(out: Vec3, directionInRoom: Readonly<Vec3>): Vec3 {
    return unrotate(out, directionInRoom, this.rotation)
  }
}
