import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { nodeOf } from '../rig/controls.ts'
import type { ActorEvaluator } from './actor-evaluator.ts'
import type { LiveControl } from './channel.ts'

/** In scene space. A control's rotation is its turn away from rest. */
export interface Pose {
  joints: Record<string, { position: Vec3; rotation: Quat }>
  /** One that is a single number has it in `value`, and lies at the joint that it moves. */
  controls: Record<string, { position: Vec3; rotation: Quat; value?: number }>
}

/** A copy of what `evaluateWithControls` last gave. */
export function readPose({ actor, pose, controls }: ActorEvaluator): Pose {
  const { joints, names } = pose.skeleton
  const readControl = (
    control: LiveControl,
    { channels, position, rotation, value } = control,
  ): Pose['controls'][string] =>
    channels[0] === 'value'
      ? {
          position: pose.positionOf(nodeOf(control, actor.rig) ?? 0, newVec3()),
          rotation: newQuat(),
          value: value.value[0],
        }
      : { position: [...position.value], rotation: [...rotation.value] }
  return {
    joints: Object.fromEntries(
      joints.map((node) => [
        names[node],
        { position: pose.positionOf(node, newVec3()), rotation: pose.rotationOf(node, newQuat()) },
      ]),
    ),
    controls: Object.fromEntries(
      [...controls.listed, ...actor.rig.controllers].map(({ name }) => [name, readControl(controls.named(name))]),
    ),
  }
}
