import { quat } from 'gl-matrix'
import { turnSince } from '../math/frame.ts'
import { newQuat } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { PoseBuffer } from './pose-buffer.ts'

const rotation = newQuat()

/** A joint whose orientation is spoken of as the turn away from rest, which means the same on every rig. */
export class TurnedJoint {
  readonly node: number
  private readonly restRotation: Quat

  constructor(node: number, restPose: PoseBuffer) {
    this.node = node
    this.restRotation = restPose.rotationOf(node, newQuat())
  }

  turnIn(pose: PoseBuffer, outInScene: Quat): Quat {
    return turnSince(outInScene, this.restRotation, pose.turned(this.node))
  }

  /** From now on, the joint counts as having this turn in this pose. */
  takeAsTurned(pose: PoseBuffer, turnInScene: Readonly<Quat>): void {
    quat.multiply(
      this.restRotation,
      quat.conjugate(rotation, turnInScene),
      pose.rotationOf(this.node, this.restRotation),
    )
  }

  setTurn(pose: PoseBuffer, turnInScene: Readonly<Quat>): void {
    pose.turnTo(this.node, quat.multiply(rotation, turnInScene, this.restRotation) as Quat)
  }
}
