import { LOCAL_PARTS, type LocalPart, localPartAt } from '../math/affine.ts'
import type { NodeTrack } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Skeleton } from '../rig/skeleton.ts'

const ROUNDING = 1e-7

export type RecordedTrack = Pick<NodeTrack, 'node' | 'part' | 'values'>

/** Keeps, frame by frame, each part of each node that ever leaves its rest. */
export class TrackRecorder {
  private readonly channels: { node: number; part: LocalPart; rest: Float64Array; values: Float32Array | null }[]
  private readonly frameCount: number

  constructor({ parents, restLocals }: Skeleton, frameCount: number) {
    this.frameCount = frameCount
    this.channels = [...parents.keys()].flatMap((node) =>
      (['translation', 'rotation', 'scale'] as const).map((part) => {
        const at = localPartAt(node, part)
        return { node, part, rest: restLocals.subarray(at, at + LOCAL_PARTS[part].width), values: null }
      }),
    )
  }

  get tracks(): RecordedTrack[] {
    return this.channels.flatMap(({ node, part, values }) => (values ? { node, part, values } : []))
  }

  note({ locals }: PoseBuffer, frame: number): void {
    for (const channel of this.channels) {
      const { rest } = channel
      const at = localPartAt(channel.node, channel.part)
      if (!channel.values) {
        if (rest.every((value, i) => Math.abs(locals[at + i] - value) <= ROUNDING * (1 + Math.abs(value)))) continue
        channel.values = new Float32Array(this.frameCount * rest.length)
        for (let earlier = 0; earlier < frame; earlier++) channel.values.set(rest, earlier * rest.length)
      }
      for (let i = 0; i < rest.length; i++) channel.values[frame * rest.length + i] = locals[at + i]
    }
  }
}
