// A sampled track with its time changed, or its ends drawn together.

import { sampleKeys } from '../curves/key-curve.ts'
import { JUMP_SECONDS } from '../curves/keys.ts'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import { type Ends, endTimesOf, seamKeys } from '../curves/seam.ts'
import { type Retiming, retimed, sourceTime } from '../document/base-edit.ts'
import { addOffset } from './sources.ts'

/** How finely a curve is followed where it becomes straight lines. */
const SAMPLES_PER_SECOND = 120

export function valueAt(track: SampledTrack, time: number): number[] {
  const value = Array<number>(track.width).fill(0)
  sampleTrack(track, time, value, 0)
  return value
}

/** It keeps its own samples, and gains one at each end. */
export function retimedTrack<Track extends SampledTrack>(track: Track, retiming: Retiming): Track {
  const [low, high] = [Math.min(retiming.from, retiming.to), Math.max(retiming.from, retiming.to)]
  const own = [...track.times, ...(track.interpolation === 'cubic' ? evenTimes(low, high) : [])]
  const sources = [
    ...new Set([low, high, ...own.filter((time) => time > low + JUMP_SECONDS / 10 && time < high - JUMP_SECONDS / 10)]),
  ]
  const isBackwards = retiming.from > retiming.to
  sources.sort((a, b) => (isBackwards ? b - a : a - b))
  // Played backwards, a step holds what came before it.
  const sooner = isBackwards && track.interpolation === 'step' ? JUMP_SECONDS : 0
  return {
    ...track,
    times: Float32Array.from(sources, (time) => Math.abs(retimed(retiming, time))),
    values: Float32Array.from(sources.flatMap((time) => valueAt(track, time - sooner))),
    interpolation: track.interpolation === 'step' ? 'step' : 'linear',
  }
}

/** `travel` is how far its end is meant to be from its start. */
export function closedTrack<Track extends SampledTrack>(
  track: Track,
  { seconds, blendSeconds }: { seconds: number; blendSeconds: number },
  travel: readonly number[] = [],
): Track {
  const ends = endTimesOf(seconds).map((time, end) =>
    valueAt(track, time).map((value, i) => value - (end < 2 ? 0 : (travel[i] ?? 0))),
  ) as Ends
  if (track.interpolation === 'step' || ends.every((end) => end.every((value, i) => value === ends[0][i]))) return track
  const keys = seamKeys(ends, seconds, blendSeconds)
  const even = evenTimes(0, seconds).filter(
    (time) => track.interpolation === 'cubic' || time < blendSeconds || time > seconds - blendSeconds,
  )
  const times = Float32Array.from(new Set([...track.times, ...even, seconds].map(Math.fround))).sort()
  const values = [...times].flatMap((time) => {
    const [value, offset]: number[][] = [valueAt(track, time), []]
    sampleKeys(keys, time, offset)
    addOffset(value, offset, 1)
    return value
  })
  return { ...track, times, values: Float32Array.from(values), interpolation: 'linear' }
}

function evenTimes(from: number, to: number): number[] {
  const steps = Math.ceil((to - from) * SAMPLES_PER_SECOND)
  return Array.from({ length: steps }, (_, step) => sourceTime({ from, to, seconds: steps }, step))
}
