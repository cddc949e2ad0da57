// What a tracker gave, made into what is played.
import type { Work } from '../math/work.ts'
import type { Samples } from './fit-target.ts'
import { firstAfter, hermite } from './sampled-track.ts'
import { denoising, noiseOf, softened } from './smoother.ts'
import { removeTwitches, type SampleEnds } from './twitch.ts'
import { unbrokenRotations } from './unbroken-rotations.ts'

export interface CleanUp {
  /** How much is taken for noise, as a multiple of the noise that is measured in the samples. */
  strength: number
  /** Rounds the motion itself over about this long. */
  softenSeconds: number
  /** How long after the grab and before the release a jerk is held still. */
  twitchSeconds: number
  /** Whether a tracking gap is bridged by a curve, rather than a straight line. */
  curvesGaps: boolean
}

export const isSameCleanUp = (a: CleanUp, b: CleanUp): boolean =>
  (Object.keys(a) as (keyof CleanUp)[]).every((setting) => a[setting] === b[setting])

/** In the samples' own time. */
export interface Gap {
  from: number
  to: number
}

/** Times are kept in single precision, and a gap's ends are not. As a share of the usual step. */
const SAME_STEP = 0.05
/** Noise below this is only rounding. */
const LEAST_NOISE = 1e-6
/** A bridge leaves and arrives at the hand's speed, but does not carry that on for longer than this. */
const LONGEST_CARRY_SECONDS = 0.4

/** Samples inside a gap count for nothing, and are replaced by the bridge. */
export function* cleaningSamples(
  raw: Samples & SampleEnds,
  gaps: readonly Gap[],
  settings: CleanUp,
): Work<Float32Array> {
  const { width } = raw
  const allTimes = new Float64Array(raw.times)
  const step = usualStepOf(allTimes)
  yield
  const tracked = trackedSamples(allTimes, gaps, step)
  const times = new Float64Array(tracked).map((sample) => allTimes[sample])
  yield
  let values: Float64Array = new Float64Array(tracked.length * width)
  for (let i = 0; i < values.length; i++) values[i] = raw.values[tracked[Math.floor(i / width)] * width + (i % width)]
  yield
  if (width === 4) values = unbrokenRotations(values)

  yield
  const steps = inSteps(times, step)
  const noise = noiseOf(steps, values, width)
  if (noise * settings.strength > LEAST_NOISE)
    values = yield* denoising(steps, values, width, noise * settings.strength)
  removeTwitches(times, values, width, noise, settings.twitchSeconds, raw)
  yield
  values = bridged(allTimes, tracked, values, width, settings.curvesGaps)
  if (settings.softenSeconds > 0)
    values = softened(inSteps(allTimes, step), values, width, settings.softenSeconds / step)
  yield
  return new Float32Array(width === 4 ? unbrokenRotations(values) : values)
}

/** The times, with more at the usual spacing in each gap that has none, for its bridge to be played from. */
export function timesThroughGaps(times: Float32Array, gaps: readonly Gap[]): Float32Array {
  const step = usualStepOf(times)
  const added = gaps.flatMap(({ from, to }) => {
    const first = firstAfter(times, from + SAME_STEP * step)
    if (first === 0 || !(times[first] >= to - SAME_STEP * step)) return []
    // However long the gap, its bridge is one cubic.
    const count = Math.min(Math.round((to - from) / step), 200)
    return Array.from({ length: Math.max(count - 1, 0) }, (_, i) => from + ((to - from) * (i + 1)) / count)
  })
  return added.length > 0 ? Float32Array.from([...times, ...added]).sort() : times
}

function usualStepOf(times: Float32Array | Float64Array): number {
  const steps = times
    .slice(1)
    .map((time, i) => time - times[i])
    .filter((seconds) => seconds > 0)
  return steps.sort()[steps.length >> 1] ?? 1
}

/** Samples at one time are moved a little apart, as no slope joins them. */
function inSteps(times: Float64Array, step: number): Float64Array {
  const steps = new Float64Array(times.length)
  for (let i = 1; i < times.length; i++) steps[i] = steps[i - 1] + Math.max((times[i] - times[i - 1]) / step, SAME_STEP)
  return steps
}

/** The first and last are always among them. */
function trackedSamples(times: Float64Array, gaps: readonly Gap[], step: number): Uint32Array {
  const isLost = new Uint8Array(times.length)
  for (const { from, to } of gaps) {
    isLost.fill(1, firstAfter(times, from + SAME_STEP * step), firstAfter(times, to - SAME_STEP * step))
  }
  isLost[0] = isLost[times.length - 1] = 0
  return new Uint32Array(times.length).map((_, sample) => sample).filter((sample) => !isLost[sample])
}

/** A value for every time, from those of the tracked samples. */
function bridged(
  times: Float64Array,
  tracked: Uint32Array,
  values: Float64Array,
  width: number,
  isCurved: boolean,
): Float64Array {
  if (tracked.length === times.length) return values
  const all = new Float64Array(times.length * width)
  const slope = (from: number, axis: number): number => {
    const seconds = times[tracked[from + 1]] - times[tracked[from]]
    return seconds > 0 ? (values[(from + 1) * width + axis] - values[from * width + axis]) / seconds : 0
  }
  for (let i = 0; i < tracked.length; i++) {
    const [first, next] = [tracked[i], tracked[i + 1]]
    for (let axis = 0; axis < width; axis++) {
      const from = values[i * width + axis]
      all[first * width + axis] = from
      for (let sample = first + 1; sample < next; sample++) {
        const [to, seconds] = [values[(i + 1) * width + axis], times[next] - times[first]]
        const [share, carry] = [(times[sample] - times[first]) / seconds, Math.min(seconds, LONGEST_CARRY_SECONDS)]
        all[sample * width + axis] = isCurved
          ? hermite(from, slope(i - 1, axis) * carry, to, slope(i + 1, axis) * carry, share)
          : from + (to - from) * share
      }
    }
  }
  return all
}
