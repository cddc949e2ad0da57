// The samples of one grab as they come in, and how they are cut at a loop's seam and at a punch.

import { blendToward } from '../math/geometry.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'
import type { ClipRange } from './clip-time.ts'

/** Flat lists of numbers, as keys would store them. */
export type Samples = Partial<Record<ChannelName, number[]>>

export interface PerformedSpan {
  times: number[]
  samples: Samples
  raw: Samples
  gaps: ClipRange[]
}

/** What lies within a range, `shift` seconds earlier. Where an end of the range cuts it, it gets a sample there. */
export function cutTo({ times, samples, raw, gaps }: PerformedSpan, range: ClipRange, shift = 0): PerformedSpan | null {
  const [from, to] = [Math.max(range.from + shift, times[0]), Math.min(range.to + shift, times[times.length - 1])]
  if (from > to) return null
  const [first, last] = [times.findLastIndex((time) => time <= from), times.findIndex((time) => time >= to)]
  const valueAt = (numbers: number[], width: number, time: number, before: number): number[] => {
    const value = numbers.slice(before * width, (before + 1) * width)
    if (time > times[before]) {
      const next = numbers.slice((before + 1) * width, (before + 2) * width)
      blendToward(value, next, (time - times[before]) / (times[before + 1] - times[before]))
    }
    return value
  }
  const cutNumbers = (numbers: number[], width: number): number[] =>
    valueAt(numbers, width, from, first).concat(
      numbers.slice((first + 1) * width, last * width),
      to > from ? valueAt(numbers, width, to, times[last] === to ? last : last - 1) : [],
    )
  const cutSamples = (all: Samples): Samples =>
    Object.fromEntries(
      Object.entries(all).map(([channel, numbers]) => [
        channel,
        cutNumbers(numbers, CHANNEL_WIDTHS[channel as ChannelName]),
      ]),
    )
  // Rounding must not put a time outside the range.
  const shifted = (time: number): number => Math.min(Math.max(time - shift, range.from), range.to)
  return {
    times: [from].concat(times.slice(first + 1, last), to > from ? [to] : []).map(shifted),
    samples: cutSamples(samples),
    raw: cutSamples(raw),
    gaps: gaps
      .filter((gap) => gap.from < to && gap.to > from)
      .map((gap) => ({ from: shifted(Math.max(gap.from, from)), to: shifted(Math.min(gap.to, to)) })),
  }
}
