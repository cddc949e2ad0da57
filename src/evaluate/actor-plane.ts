import { Z_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'
import { type FlatPose, partAbout } from '../rig/flat-pose.ts'
import type { Space } from './space.ts'

/** The layer of a flat puppet that one control keeps to. */
export class ActorPlane {
  private readonly pose: FlatPose
  private readonly actorSpace: Space
  private depth = 0

  constructor(pose: FlatPose, actorSpace: Space) {
    this.pose = pose
    this.actorSpace = actorSpace
  }

  /** Takes the layer from where the skeleton has the control by itself. */
  note(channel: ChannelName, ownInScene: number[]): void {
    if (channel === 'position') this.depth = this.pose.depthOf(ownInScene as Vec3)
  }

  confine(channel: ChannelName, valueInScene: number[]): void {
    if (channel === 'position') this.pose.putAtDepth(valueInScene as Vec3, this.depth)
    else {
      this.actorSpace.fromScene(channel, valueInScene)
      this.actorSpace.toScene(channel, partAbout(valueInScene as Quat, valueInScene as Quat, Z_AXIS))
    }
  }
}
