// How far joints have turned from rest, read from their local rotations.
import { quat } from 'gl-matrix'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { PoseBuffer } from './pose-buffer.ts'

const local = newQuat()
const restLocal = newQuat()
const frame = newQuat()
const turn = newQuat()

/** The node's own turn from rest. */
export function ownTurnOf(node: number, pose: PoseBuffer, outInParent: Quat): Quat {
  readRotation(restLocal, pose.skeleton.restLocals, node)
  return turnBetween(outInParent, restLocal, readRotation(local, pose.locals, node))
}

/** The node's turn from rest, with those of all its ancestors. */
export function wholeTurnOf(node: number, pose: PoseBuffer, outInScene: Quat): Quat {
  quat.identity(outInScene)
  for (let at = node; at >= 0; at = pose.skeleton.parents[at]) {
    pose.parentRotationOf(at, frame)
    quat.multiply(outInScene, outInScene, turnOutOf(turn, ownTurnOf(at, pose, turn), frame))
  }
  return outInScene
}

/** Restates a turn given in some axes in the space that holds those axes. */
export function turnOutOf(out: Quat, turnInAxes: Readonly<Quat>, axes: Readonly<Quat>): Quat {
  return turnBetween(out, axes, quat.multiply(out, axes, turnInAxes) as Quat)
}

function readRotation(out: Quat, locals: Float64Array, node: number): Quat {
  for (let i = 0; i < 4; i++) out[i] = locals[node * LOCAL_SIZE + LOCAL_PARTS.rotation.offset + i]
  quat.normalize(out, out)
  return out
}
