import type { Ground } from '../ground/ground.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { LiveControl } from './channel.ts'
import type { MotionLayers } from './motion-layers.ts'
import type { Rest } from './rest.ts'
import type { RigidSpace } from './space.ts'

/** One stage in posing an actor. Steps run from the top of the skeleton down. */
export interface Step {
  /** It moves nothing but this node and what lies under it. -1 stands for the whole actor. */
  readonly top: number
  /** Answers whether it moved anything. With `reportsControls`, it also says where controls are that nothing drives. */
  run(time: number, reportsControls: boolean): boolean
}

/** What the steps of one actor share. */
export interface StepContext {
  readonly pose: PoseBuffer
  readonly rest: Rest
  /** The rest pose, or in a mirrored clip its image. A trunk that lies as it does here counts as upright. */
  readonly neutralPose: PoseBuffer
  /** It rides with `root`. */
  readonly actorSpace: RigidSpace
  readonly motionLayers: MotionLayers
  readonly isOverClip: boolean
  control(name: string): LiveControl
  /** Runs the steps that move a node, for a step that needs one from another branch of the skeleton. */
  poseNode(node: number): void
  /** The floor and the other actors that are ground, as they are in this frame. */
  ground(): Ground
}

export function applyLimits(nodes: readonly number[], { rest, pose }: StepContext): void {
  if (rest.limits.size > 0) for (const node of nodes) rest.limits.get(node)?.apply(pose)
}
