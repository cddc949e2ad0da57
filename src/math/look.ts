import { quat, type ReadonlyVec3 } from 'gl-matrix'
import { newQuat } from './geometry.ts'
import type { Quat } from './types.ts'

/** The turn that points -Z along a direction and keeps the horizon level. */
export function levelLook([x, y, z]: ReadonlyVec3): Quat {
  const across = Math.hypot(x, z)
  const turn = quat.rotateY(newQuat(), newQuat(), across > 0 ? Math.atan2(-x, -z) : 0)
  return quat.rotateX(turn, turn, Math.atan2(y, across)) as Quat
}
