// Closing or opening a pinch jerks the point that is tracked.
import { smoothstep } from '../math/scalar.ts'

export const END_KINDS = ['grab', 'release', 'cut'] as const

/** A `cut` was made by a seam, a punch, a trim or lost tracking, so what lies beside it is the motion itself. */
export interface SampleEnds {
  startsWith: (typeof END_KINDS)[number]
  endsWith: (typeof END_KINDS)[number]
}

/** A jerk must be this many times as big as what the hand does beside it, over twice as long. A swing reaches three. */
const STILLNESS = 4
/** In standard deviations of the noise. */
const SMALLEST = 1.5
const LARGEST = 20
/** However clean the tracking, this may be a twitch: 3 cm, or 10° between quaternions. By width. */
const LARGEST_WITHOUT_NOISE: Record<number, number> = { 1: 0, 3: 0.03, 4: 0.087 }
/** A control that the grab has knocked aside drifts there over this many times the twitch's length. */
const DRIFT = 4

/** Holds still the `seconds` at a grab or a release, where they jerk and the hand beside them is about still. In place. */
export function removeTwitches(
  times: Float64Array,
  values: Float64Array,
  width: number,
  noise: number,
  seconds: number,
  { startsWith, endsWith }: SampleEnds,
): void {
  const last = times.length - 1
  if (times[last] - times[0] < (DRIFT + 1) * seconds) return
  const largest = Math.max(LARGEST * noise, LARGEST_WITHOUT_NOISE[width])
  const valueAt = (sample: number): Float64Array => values.subarray(sample * width, (sample + 1) * width)
  for (const [end, inward, kind] of [
    [0, 1, startsWith],
    [last, -1, endsWith],
  ] as const) {
    if (kind === 'cut') continue
    const within = (reach: number): number[] => {
      const samples: number[] = []
      for (let i = end; Math.abs(times[i] - times[end]) < reach; i += inward) samples.push(i)
      return samples
    }
    const jerking = within(seconds)
    const [beside, settled] = [
      within(3 * seconds).slice(jerking.length),
      valueAt(end + inward * jerking.length).slice(),
    ]
    const farthest = (samples: number[]): number =>
      samples.reduce(
        (most, i) => Math.max(most, Math.hypot(...valueAt(i).map((value, axis) => value - settled[axis]))),
        0,
      )
    const jerk = farthest(jerking)
    // With so few samples, a jerk cannot be told from a move.
    if (jerking.length < 3 || beside.length < 3) continue
    if (jerk > largest || jerk <= STILLNESS * farthest(beside) + SMALLEST * noise) continue
    const knock = valueAt(end).map((value, axis) => value - settled[axis])
    for (const i of jerking) valueAt(i).set(settled)
    if (kind === 'release') continue
    // The take must still begin where the control was, or it would pop.
    for (const i of within(DRIFT * seconds)) {
      const share = 1 - smoothstep(0, DRIFT * seconds, Math.abs(times[i] - times[end]))
      for (let axis = 0; axis < width; axis++) values[i * width + axis] += knock[axis] * share
    }
  }
}
