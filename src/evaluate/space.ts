import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'

/** What a control's keys and takes are stored in. Values are converted in place, as of the last evaluation. */
export interface Space {
  toScene(channel: ChannelName, value: number[]): void
  fromScene(channel: ChannelName, value: number[]): void
}

const undone = newQuat()

/** A space that is moved and turned, but not scaled. At first it is the scene's own. */
export class RigidSpace implements Space {
  readonly origin = newVec3()
  readonly rotation = newQuat()

  toScene(channel: ChannelName, value: number[]): void {
    if (channel === 'position') vec3.add(value, vec3.transformQuat(value, value, this.rotation), this.origin)
    else if (channel === 'rotation') quat.multiply(value, this.rotation, value)
  }

  fromScene(channel: ChannelName, value: number[]): void {
    if (channel === 'position') unrotate(value as Vec3, vec3.subtract(value, value, this.origin) as Vec3, this.rotation)
    else if (channel === 'rotation') quat.multiply(value, quat.conjugate(undone, this.rotation), value)
  }
}
