// Corrections that are worked out for every frame of a clip, made into tracks of offsets.
import { fittingTrack } from '../curves/fit-track.ts'
import type { KeyTrack } from '../document/key-track.ts'
import type { Measured } from '../retarget/performance.ts'
import type { Frames } from '../review/frames.ts'
import type { ChannelOf } from './clip-edits/channels.ts'
import { between } from './long-command.ts'

export interface Offsets extends ChannelOf {
  /** One for each frame. */
  values: number[][]
}

/** A key on every frame, which is quick to make for a trial. */
export function unfitted({ control, channel, values }: Offsets, { secondsEach }: Frames): KeyTrack {
  return {
    control,
    channel,
    keys: values.map((value, frame) => ({ time: frame * secondsEach, value, tween: 'linear' })),
  }
}

/** Few keys, within `tolerance` metres or radians. Offsets that are all smaller than that get no track. */
export function* fittingOffsets(all: readonly Offsets[], frames: Frames, tolerance: number): Measured<KeyTrack[]> {
  const times = Array.from({ length: frames.count }, (_, frame) => frame * frames.secondsEach)
  const tracks: KeyTrack[] = []
  for (const [i, { control, channel, values }] of all.entries()) {
    if (values.every(([x, y, z]) => Math.hypot(x, y, z) < tolerance)) continue
    const samples = { times, values: values.flat(), width: values[0].length }
    const keys = yield* between(i / all.length, i / all.length, fittingTrack(samples, tolerance))
    tracks.push({ control, channel, keys })
  }
  return tracks
}
