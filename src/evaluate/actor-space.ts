import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'

const undone = newQuat()

/** The space that rides with `root`, in which every other control is stored. Values are converted in place. */
export class ActorSpace {
  private readonly rotation = newQuat()
  private readonly origin = newVec3()

  /** Root turns the actor about its home, and carries its home to root's position. */
  follow(home: Readonly<Vec3>, rootPosition: Readonly<Vec3>, rootRotation: Readonly<Quat>): void {
    quat.copy(this.rotation, rootRotation)
    vec3.subtract(this.origin, rootPosition, vec3.transformQuat(this.origin, home, rootRotation))
  }

  toScene(channel: ChannelName, value: number[]): void {
    if (channel === 'position') vec3.add(value, vec3.transformQuat(value, value, this.rotation), this.origin)
    else if (channel === 'rotation') quat.multiply(value, this.rotation, value)
  }

  fromScene(channel: ChannelName, value: number[]): void {
    if (channel === 'position') unrotate(value as Vec3, vec3.subtract(value, value, this.origin) as Vec3, this.rotation)
    else if (channel === 'rotation') quat.multiply(value, quat.conjugate(undone, this.rotation), value)
  }
}
