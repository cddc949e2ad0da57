import { quat, vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import type { NodeTrack } from '../rig/model.ts'
import { BaseSampler } from './base-sampler.ts'
import { isDriven, type LiveControl } from './channel.ts'
import type { JointDriver } from './joint-driver.ts'
import type { Step, StepContext } from './step.ts'

const point = newVec3()

/** Lays down the rest pose or the imported clip, then FK, and carries it all to `root`. */
export class RootStep implements Step {
  readonly top = -1
  private readonly joints: readonly JointDriver[]
  private readonly control: LiveControl
  private readonly context: StepContext
  private readonly home: Readonly<Vec3>
  private readonly base: BaseSampler
  private readonly noteBase: () => void

  constructor(
    context: StepContext,
    home: Readonly<Vec3>,
    baseTracks: readonly NodeTrack[],
    joints: readonly JointDriver[],
    noteBase: () => void,
  ) {
    this.noteBase = noteBase
    this.joints = joints
    this.context = context
    this.control = context.control('root')
    this.home = home
    this.base = new BaseSampler(baseTracks)
  }

  run(time: number): boolean {
    const { pose, rest } = this.context
    pose.reset()
    this.base.sample(time, pose.locals)
    this.noteBase()
    for (let i = 0; i < this.joints.length; i++) this.joints[i].apply(time, pose)
    if (rest.limits.size > 0) for (const limit of rest.limits.values()) limit.apply(pose)
    this.carry(time)
    if (pose instanceof FlatPose) pose.confine(this.context.actorSpace.rotation)
    // It moves planted feet along with all the rest, and so disturbs nothing.
    return false
  }

  /** Root turns the actor about its home, and takes its home to root's position. */
  private carry(time: number): void {
    const { pose, rest, actorSpace } = this.context
    const { position, rotation } = this.control
    vec3.copy(position.value, this.home)
    quat.identity(rotation.value)
    quat.copy(actorSpace.rotation, rotation.resolve(time))
    vec3.copy(actorSpace.origin, position.resolve(time))
    if (!isDriven(this.control)) return
    for (const node of rest.carriedNodes) {
      actorSpace.toScene('position', vec3.subtract(point, pose.positionOf(node, point), this.home) as Vec3)
      pose.moveTo(node, point)
      pose.turnBy(node, actorSpace.rotation)
    }
  }
}
