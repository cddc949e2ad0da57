import type { Patch, WeightsTrack } from '../rig/model.ts'
import { sampleTimes } from './sample-times.ts'

export interface MorphSource {
  patches: readonly Patch[]
  evaluate(time: number): void
  weightsOf(patch: Patch, out: Float64Array): void
  duration: number
  jumpTimes: readonly number[]
}

const WEIGHT_TOLERANCE = 0.002

/** Keeps a sample when the straight line that skips it would miss an earlier one. It needs no earlier samples. */
class WeightKeys {
  readonly sample: Float64Array
  private readonly times: number[] = []
  private readonly values: number[] = []
  /** For each target, the slopes from the last key that pass near every sample since. */
  private readonly least: Float64Array
  private readonly most: Float64Array
  private readonly previous: Float64Array
  private previousTime = 0

  constructor(width: number) {
    ;[this.sample, this.least, this.most, this.previous] = Array.from({ length: 4 }, () => new Float64Array(width))
  }

  add(time: number): void {
    const { sample, least, most } = this
    const isMissed = (_: number, i: number): boolean => {
      const slope = this.slopeTo(time, i, 0)
      return slope < least[i] || slope > most[i]
    }
    if (this.times.length === 0) this.keep(time, sample)
    else {
      if (sample.some(isMissed)) this.keep(this.previousTime, this.previous)
      for (let i = 0; i < sample.length; i++) {
        least[i] = Math.max(least[i], this.slopeTo(time, i, -WEIGHT_TOLERANCE))
        most[i] = Math.min(most[i], this.slopeTo(time, i, WEIGHT_TOLERANCE))
      }
    }
    this.previous.set(sample)
    this.previousTime = time
  }

  finish(node: number): WeightsTrack {
    if (this.times.at(-1) !== this.previousTime) this.keep(this.previousTime, this.previous)
    return { node, times: Float32Array.from(this.times), values: Float32Array.from(this.values) }
  }

  private slopeTo(time: number, target: number, offset: number): number {
    const { times, values, sample } = this
    return (sample[target] + offset - values[values.length - sample.length + target]) / (time - times[times.length - 1])
  }

  private keep(time: number, weights: Float64Array): void {
    this.times.push(time)
    for (const weight of weights) this.values.push(weight)
    this.least.fill(-Infinity)
    this.most.fill(Infinity)
  }
}

/** Samples the weights of some patches' morph targets, and keeps the keys that are needed. */
export function bakeMorphs(source: MorphSource, fps: number): WeightsTrack[] {
  const { patches } = source
  if (patches.length === 0) return []
  const keys = patches.map(({ morphs }) => new WeightKeys(morphs.length))
  for (const { time, keyTime } of sampleTimes(source.duration, fps, source.jumpTimes)) {
    source.evaluate(time)
    for (const [i, patch] of patches.entries()) {
      source.weightsOf(patch, keys[i].sample)
      keys[i].add(keyTime)
    }
  }
  return patches.map(({ node }, i) => keys[i].finish(node))
}
