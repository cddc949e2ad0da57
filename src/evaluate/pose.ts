import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ActorEvaluator, LiveControl } from './actor-evaluator.ts'

/** In scene space. A control's rotation is its turn away from rest. */
export interface Pose {
  joints: Record<string, { position: Vec3; rotation: Quat }>
  /** `CHAIN.angle` has its degrees in `value`, and lies at the elbow or knee. */
  controls: Record<string, { position: Vec3; rotation: Quat; value?: number }>
}

/** A copy of what `evaluateWithControls` last gave. */
export function readPose({ pose, controls }: ActorEvaluator): Pose {
  const { joints, names } = pose.skeleton
  const readControl = ({ role, chain, position, rotation, value }: LiveControl): Pose['controls'][string] =>
    role === 'angle' && chain
      ? { position: pose.positionOf(chain.joints[1], newVec3()), rotation: newQuat(), value: value.value[0] }
      : { position: [...position.value], rotation: [...rotation.value] }
  return {
    joints: Object.fromEntries(
      joints.map((node) => [
        names[node],
        { position: pose.positionOf(node, newVec3()), rotation: pose.rotationOf(node, newQuat()) },
      ]),
    ),
    controls: Object.fromEntries(controls.map((control) => [control.name, readControl(control)])),
  }
}
