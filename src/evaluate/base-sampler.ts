import { STRAIGHT_BLEND_COSINE, sampleAtOrBefore, sampleTrack } from '../curves/sampled-track.ts'
import { localPartAt } from '../math/affine.ts'
import { remembered } from '../math/remembered.ts'
import type { NodeTrack } from '../rig/model.ts'

/** Straight rotation tracks on the same times, which is most of most clips. Their sample is found once for all. */
interface Rotations {
  times: Float32Array
  tracks: readonly NodeTrack[]
  /** Of unit length. Every track's first sample, then its second: a frame of a long clip reads one stretch of memory. */
  numbers: Float32Array
  offsets: Int32Array
  /** Tells a seek from playing on. No pose depends on it. */
  lastSample: number
}

const SINGLE_ROUNDING = 3e-7

const offsetsOf = (tracks: readonly NodeTrack[]): Int32Array =>
  Int32Array.from(tracks, ({ node, part }) => localPartAt(node, part))

/** By the first track's values, as an evaluator is made afresh for every edit. */
const interleavings = new WeakMap<Float32Array, { sources: readonly Float32Array[]; numbers: Float32Array }>()

function interleaved(sources: readonly Float32Array[]): Float32Array {
  const [first] = sources
  const known = interleavings.get(first)
  if (known?.sources.length === sources.length && known.sources.every((each, i) => each === sources[i]))
    return known.numbers
  const numbers = new Float32Array(first.length * sources.length)
  let to = 0
  for (let from = 0; from < first.length; from += 4)
    for (const values of sources) {
      const length = Math.sqrt(
        values[from] ** 2 + values[from + 1] ** 2 + values[from + 2] ** 2 + values[from + 3] ** 2,
      )
      for (let i = 0; i < 4; i++) numbers[to++] = values[from + i] / length || 0
    }
  interleavings.set(first, { sources, numbers })
  return numbers
}

/** Plays an imported animation into local transforms. It gives what `sampleTrack` would, faster. */
export class BaseSampler {
  private readonly rotations: readonly Rotations[]
  private readonly others: NodeTrack[] = []
  private readonly otherOffsets: Int32Array

  constructor(tracks: readonly NodeTrack[]) {
    const byTimes = new Map<Float32Array, NodeTrack[]>()
    // Where a file moves one thing twice, the last track has its way.
    for (const track of new Map(tracks.map((each) => [localPartAt(each.node, each.part), each])).values()) {
      const isStraightRotation = track.part === 'rotation' && track.interpolation === 'linear'
      ;(isStraightRotation ? remembered(byTimes, track.times, () => []) : this.others).push(track)
    }
    this.rotations = [...byTimes].map(([times, alike]) => ({
      times,
      tracks: alike,
      numbers: interleaved(alike.map(({ values }) => values)),
      offsets: offsetsOf(alike),
      lastSample: 0,
    }))
    this.otherOffsets = offsetsOf(this.others)
  }

  sample(time: number, locals: Float64Array): void {
    const { rotations, others, otherOffsets } = this
    for (let i = 0; i < rotations.length; i++) sampleRotations(rotations[i], time, locals)
    for (let i = 0; i < others.length; i++) sampleTrack(others[i], time, locals, otherOffsets[i])
  }
}

function sampleRotations(rotations: Rotations, time: number, locals: Float64Array): void {
  const { times, tracks, numbers, offsets } = rotations
  const sample = sampleAtOrBefore(times, time)
  const isBetween = sample < times.length - 1 && time > times[sample]
  const share = isBetween ? (time - times[sample]) / (times[sample + 1] - times[sample]) : 0
  const count = offsets.length
  const toNext = isBetween ? count * 4 : 0
  if (Math.abs(sample - rotations.lastSample) > 1) fetchAhead(numbers, sample * count * 4, count * 4 + toNext)
  rotations.lastSample = sample
  // A straight blend cuts inside the arc. By how much shows how far apart its ends are, or that one is negated.
  const mostShortfall = 2 * share * (1 - share) * (1 - STRAIGHT_BLEND_COSINE) + SINGLE_ROUNDING
  for (let i = 0, from = sample * count * 4; i < count; i++, from += 4) {
    const to = from + toNext
    const at = offsets[i]
    const x = numbers[from] + (numbers[to] - numbers[from]) * share
    const y = numbers[from + 1] + (numbers[to + 1] - numbers[from + 1]) * share
    const z = numbers[from + 2] + (numbers[to + 2] - numbers[from + 2]) * share
    const w = numbers[from + 3] + (numbers[to + 3] - numbers[from + 3]) * share
    const shortfall = 1 - (x * x + y * y + (z * z + w * w))
    if (shortfall > mostShortfall) {
      sampleTrack(tracks[i], time, locals, at)
      continue
    }
    // So near unit length, this series is as good as a square root.
    const scale = 1 + shortfall * (0.5 + 0.375 * shortfall)
    locals[at] = x * scale
    locals[at + 1] = y * scale
    locals[at + 2] = z * scale
    locals[at + 3] = w * scale
  }
}

const NUMBERS_IN_CACHE_LINE = 16
/** Only so that the reads are not compiled away. */
const fetched = new Float32Array(1)

/** After a seek in a long clip, its numbers are not in the cache. Asked for at once, they all arrive in one wait. */
function fetchAhead(numbers: Float32Array, from: number, count: number): void {
  for (let at = from; at < from + count; at += NUMBERS_IN_CACHE_LINE) fetched[0] = numbers[at]
}
