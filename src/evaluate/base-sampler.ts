import { STRAIGHT_BLEND_COSINE, sampleAtOrBefore, sampleTrack } from '../curves/sampled-track.ts'
import { localPartAt } from '../math/affine.ts'
import { remembered } from '../math/remembered.ts'
import type { NodeTrack } from '../rig/model.ts'

/** Straight rotation tracks on the same times, which is most of most clips. Their sample is found once for all. */
interface Rotations {
  times: Float32Array
  tracks: readonly NodeTrack[]
  /** Every track's first sample, then every track's second: a frame of a long clip reads one stretch of memory. */
  numbers: Float32Array
  offsets: Int32Array
}

const offsetsOf = (tracks: readonly NodeTrack[]): Int32Array =>
  Int32Array.from(tracks, ({ node, part }) => localPartAt(node, part))

/** By the first track's values, as an evaluator is made afresh for every edit. */
const interleavings = new WeakMap<Float32Array, { sources: readonly Float32Array[]; numbers: Float32Array }>()

function interleaved(sources: readonly Float32Array[]): Float32Array {
  const [first] = sources
  if (sources.length === 1) return first
  const known = interleavings.get(first)
  if (known?.sources.length === sources.length && known.sources.every((each, i) => each === sources[i]))
    return known.numbers
  const numbers = new Float32Array(first.length * sources.length)
  let to = 0
  for (let from = 0; from < first.length; from += 4)
    for (const values of sources) for (let i = 0; i < 4; i++) numbers[to++] = values[from + i]
  interleavings.set(first, { sources, numbers })
  return numbers
}

/** Plays an imported animation into local transforms. It gives what `sampleTrack` would, sooner. */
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
    }))
    this.otherOffsets = offsetsOf(this.others)
  }

  sample(time: number, locals: Float64Array): void {
    const { rotations, others, otherOffsets } = this
    for (let i = 0; i < rotations.length; i++) sampleRotations(rotations[i], time, locals)
    for (let i = 0; i < others.length; i++) sampleTrack(others[i], time, locals, otherOffsets[i])
  }
}

function sampleRotations({ times, tracks, numbers, offsets }: Rotations, time: number, locals: Float64Array): void {
  const sample = sampleAtOrBefore(times, time)
  const isBetween = sample < times.length - 1 && time > times[sample]
  const share = isBetween ? (time - times[sample]) / (times[sample + 1] - times[sample]) : 0
  const stride = offsets.length * 4
  for (let i = 0; i < offsets.length; i++) {
    const from = sample * stride + i * 4
    const to = isBetween ? from + stride : from
    const at = offsets[i]
    const ax = numbers[from]
    const ay = numbers[from + 1]
    const az = numbers[from + 2]
    const aw = numbers[from + 3]
    const bx = numbers[to]
    const by = numbers[to + 1]
    const bz = numbers[to + 2]
    const bw = numbers[to + 3]
    const cosine = ax * bx + ay * by + az * bz + aw * bw
    if (Math.abs(cosine) < STRAIGHT_BLEND_COSINE) {
      sampleTrack(tracks[i], time, locals, at)
      continue
    }
    const toWeight = cosine < 0 ? -share : share
    const x = ax * (1 - share) + bx * toWeight
    const y = ay * (1 - share) + by * toWeight
    const z = az * (1 - share) + bz * toWeight
    const w = aw * (1 - share) + bw * toWeight
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w)
    locals[at] = x * scale
    locals[at + 1] = y * scale
    locals[at + 2] = z * scale
    locals[at + 3] = w * scale
  }
}
