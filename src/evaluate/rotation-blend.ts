import { blendToward, newQuat } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'

const rotation = newQuat()

/** Remembers some joints' local rotations, so that a solver's work on them can be partly taken back. */
export class RotationBlend {
  private readonly noted: { node: number; rotation: Quat }[] = []
  private count = 0

  note(pose: PoseBuffer, nodes: readonly number[], moreNodes: readonly number[]): void {
    this.count = nodes.length + moreNodes.length
    for (let i = 0; i < this.count; i++) {
      this.noted[i] ??= { node: 0, rotation: newQuat() }
      this.noted[i].node = i < nodes.length ? nodes[i] : moreNodes[i - nodes.length]
      pose.readLocal(this.noted[i].node, 'rotation', this.noted[i].rotation)
    }
  }

  returnToward(pose: PoseBuffer, share: number): void {
    for (let i = 0; i < this.count; i++) {
      const { node, rotation: before } = this.noted[i]
      pose.readLocal(node, 'rotation', rotation)
      blendToward(rotation, before, share)
      pose.writeLocal(node, 'rotation', share === 1 ? before : rotation)
    }
  }
}
