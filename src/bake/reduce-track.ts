import { quat } from 'gl-matrix'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import type { BakedTrack } from './baked-track.ts'
import { chordLagRadians } from './chord.ts'
import type { Load, SampleWindow } from './sample-window.ts'

/** Near a half turn between keys, readers disagree on which way round to go. */
const LEAST_KEY_COSINE = 0.1

const local = new Float64Array(LOCAL_SIZE)

/**
 * Adds keys after the window's first sample, as far apart as keeps the node's load inside its budget. The chord's lag
 * is paid from that too, at `reachMetres`, which is as far as anything under the node gets from it.
 */
export function reduceTrack(
  window: SampleWindow,
  track: BakedTrack,
  load: Load,
  reachMetres: number,
  budgetAt: (sample: number) => number,
): void {
  const { keyTimes, locals } = window
  const { node, width, localAt } = track
  const { offset } = LOCAL_PARTS[track.part]
  const times = new Float32Array(2)
  const values = new Float32Array(2 * width)
  const secondKey = values.subarray(width)
  const span: SampledTrack = { times, values, width, interpolation: 'linear' }
  const lagBySample = new Float64Array(window.count)

  const setSpan = (from: number, to: number): void => {
    times[0] = keyTimes[from]
    times[1] = keyTimes[to]
    for (let i = 0; i < width; i++) {
      values[i] = locals[window.poseAt(from) + localAt + i]
      values[width + i] = locals[window.poseAt(to) + localAt + i]
    }
  }
  const spanCosine = (): number => (width === 4 ? quat.dot(values, secondKey) : 1)
  const isWithinBudget = (sample: number, lagMetres: number): boolean => {
    const at = window.poseAt(sample) + node * LOCAL_SIZE
    for (let i = 0; i < LOCAL_SIZE; i++) local[i] = locals[at + i]
    sampleTrack(span, keyTimes[sample], local, offset)
    return window.errorWith(local, sample, node, load) + lagMetres <= budgetAt(sample)
  }
  const fits = (from: number, to: number): boolean => {
    setSpan(from, to)
    const cosine = spanCosine()
    if (cosine < LEAST_KEY_COSINE) return false
    const lagMetres = chordLagRadians(cosine) * reachMetres
    // The middle is the likeliest to fail, so the search starts there.
    const middle = (from + to) >> 1
    for (let sample = middle; sample < to; sample++) if (!isWithinBudget(sample, lagMetres)) return false
    for (let sample = middle - 1; sample > from; sample--) if (!isWithinBudget(sample, lagMetres)) return false
    return lagMetres === 0 || (isWithinBudget(from, lagMetres) && isWithinBudget(to, lagMetres))
  }

  for (let from = 0; from < window.count - 1; ) {
    const to = furthestFit(from, window.count - 1, fits)
    setSpan(from, to)
    for (let sample = from + 1; sample < to; sample++) {
      sampleTrack(span, keyTimes[sample], locals, window.poseAt(sample) + localAt)
    }
    // From one sample to the next, the lag is part of the stray.
    const lagMetres = to > from + 1 ? chordLagRadians(spanCosine()) * reachMetres : 0
    lagBySample.fill(lagMetres, from + 1, to + 1)
    lagBySample[from] = Math.max(lagBySample[from], lagMetres)
    track.addKey(keyTimes[to], locals, window.poseAt(to))
    from = to
  }
  window.addLag(node, lagBySample)
}

/** Doubles the span until it fails, then bisects. Trying every end in turn would take quadratic time. */
export function furthestFit(from: number, last: number, fits: (from: number, to: number) => boolean): number {
  let good = from + 1
  let bad = last + 1
  while (bad - good > 1) {
    const to = bad > last ? Math.min(2 * good - from, last) : (good + bad) >> 1
    if (fits(from, to)) good = to
    else bad = to
  }
  return good
}
