import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnBetween, Z_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { PoseBuffer } from './pose-buffer.ts'

const point = newVec3()
const otherPoint = newVec3()
const turn = newQuat()
const wholeTurn = newQuat()

/** A flat puppet's pose. Once it is confined, whatever moves or turns a node does so only within the puppet's plane. */
export class FlatPose extends PoseBuffer {
  /** The actor's Z, in scene space. */
  readonly normal: Vec3 = [...Z_AXIS]
  private isConfined = false

  override reset(): void {
    super.reset()
    vec3.copy(this.normal, Z_AXIS)
    this.isConfined = false
  }

  /** Comes once root has placed the plane. */
  confine(actorRotation: Readonly<Quat>): void {
    vec3.transformQuat(this.normal, Z_AXIS, actorRotation)
    this.isConfined = true
  }

  depthOf(pointInScene: Readonly<Vec3>): number {
    return vec3.dot(pointInScene, this.normal)
  }

  /** Slides a point along the normal, in place. */
  putAtDepth(pointInScene: Vec3, depth: number): Vec3 {
    return vec3.scaleAndAdd(pointInScene, pointInScene, this.normal, depth - this.depthOf(pointInScene)) as Vec3
  }

  /** Within the plane, whatever layers the two are in. */
  override distanceBetween(node: number, other: number): number {
    this.putAtDepth(this.positionOf(node, point), 0)
    return vec3.distance(point, this.putAtDepth(this.positionOf(other, otherPoint), 0))
  }

  override moveTo(node: number, positionInScene: Readonly<Vec3>): void {
    const depth = this.depthOf(this.positionOf(node, point))
    vec3.copy(point, positionInScene)
    super.moveTo(node, this.isConfined ? this.putAtDepth(point, depth) : point)
  }

  override turnBy(node: number, turnInScene: Readonly<Quat>): void {
    super.turnBy(node, this.isConfined ? partAbout(turn, turnInScene, this.normal) : turnInScene)
  }

  override turnTo(node: number, rotationInScene: Readonly<Quat>): void {
    this.turnBy(node, turnBetween(wholeTurn, this.rotationOf(node, wholeTurn), rotationInScene))
  }
}

/** The part of a turn that is about a unit axis. A turn that tips the axis right over has none. */
export function partAbout(out: Quat, whole: Readonly<Quat>, axis: Readonly<Vec3>): Quat {
  return quat.setAxisAngle(out, axis, 2 * Math.atan2(vec3.dot(whole, axis), whole[3])) as Quat
}
