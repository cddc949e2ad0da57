import { quat, vec3 } from 'gl-matrix'
import { Steadier } from '../../curves/steadier.ts'
import { newQuat, newVec3, unrotate } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { PointerInput } from './pointer-input.ts'

/** Beyond this distance, a gaze-and-pinch moves a thing farther than the hand goes, in proportion. */
const ARMS_LENGTH_METRES = 0.7

/** A point in the room that goes with a pointer, from where it was taken, so that nothing jumps. */
export class Carry {
  readonly rawPoint = newVec3()
  readonly rawRotation = newQuat()
  readonly steady = new Steadier()
  private readonly input: PointerInput
  private readonly isNear: boolean
  private readonly offset = newVec3()
  private distance = 0

  constructor(input: PointerInput, isNear: boolean, pointInRoom: Readonly<Vec3>) {
    this.input = input
    this.isNear = isNear
    this.restartAt(pointInRoom)
  }

  restartAt(pointInRoom: Readonly<Vec3>): void {
    const { input, offset } = this
    this.distance = vec3.distance(input.ray.origin, pointInRoom)
    if (this.isNear) unrotate(offset, vec3.subtract(offset, input.pinchPoint, input.anchor) as Vec3, input.rotation)
    else vec3.scaleAndAdd(offset, pointInRoom, input.anchor, -this.gain)
    this.read()
    this.steady.restartAt(this.rawPoint, this.rawRotation)
  }

  follow(seconds: number): void {
    this.read()
    this.steady.follow(this.rawPoint, this.rawRotation, seconds)
  }

  private get gain(): number {
    return Math.max(1, this.distance / ARMS_LENGTH_METRES)
  }

  private read(): void {
    const { input, rawPoint, offset } = this
    quat.copy(this.rawRotation, input.rotation)
    if (this.isNear) vec3.add(rawPoint, input.anchor, vec3.transformQuat(rawPoint, offset, input.rotation))
    else if (input.kind === 'gaze') vec3.scaleAndAdd(rawPoint, offset, input.anchor, this.gain)
    else vec3.scaleAndAdd(rawPoint, input.ray.origin, input.ray.direction, this.distance)
  }
}
