import { NO_TURN } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { PoseBuffer } from './pose-buffer.ts'
import { subtreeEndsOf } from './skeleton.ts'

/** A pose of joints that are neither turned nor scaled at rest, in the scene's own space. They are listed depth first. */
export function plainPose(joints: readonly { name: string; parent: number; offset: Vec3 }[]): PoseBuffer {
  const parents = Int32Array.from(joints, ({ parent }) => parent)
  const skeleton = {
    names: joints.map(({ name }) => name),
    parents,
    subtreeEnds: subtreeEndsOf(parents),
    restLocals: Float64Array.from(joints.flatMap(({ offset }) => [...offset, ...NO_TURN, 1, 1, 1])),
    joints: [...joints.keys()],
  }
  return new PoseBuffer(skeleton)
}
