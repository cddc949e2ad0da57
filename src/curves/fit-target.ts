import { sampleKeys, signToMatch, slopeWithin } from './key-curve.ts'
import { JUMP_SECONDS, type Key, SAME_TIME } from './keys.ts'
import { hermite } from './sampled-track.ts'
import { unbrokenRotations } from './unbroken-rotations.ts'

/** `width` numbers for each time, of which four are a rotation. There is at least one time, and they rise. */
export interface Samples {
  times: ArrayLike<number>
  values: ArrayLike<number>
  width: number
  /** A further test of the curve's value at a sample, where the tolerance is not the same everywhere. */
  accepts?(sample: number, value: readonly number[]): boolean
}

/** A key that stands on a sample. */
export interface Knot extends Key {
  slope: number[]
  sample: number
}

const SAMPLES_FOR_A_SLOPE = 8
/** Most curves that are tried miss, and a first look at every so many samples shows that. */
const GLANCE_STRIDE = 8

const onCurve = [0, 0, 0, 0]
/** For each number of the curve being tried, its terms in rising powers of the share of the way. */
const cubics = new Float64Array(16)
const pulls = new Float64Array(4)

/** The samples that keys are being fitted to, and how near a curve comes to them. */
export class FitTarget {
  readonly last: number
  private readonly times: ArrayLike<number>
  private readonly values: Float64Array
  private readonly width: number
  private readonly squaredTolerance: number
  private readonly accepts: Samples['accepts']

  constructor({ times, values, width, accepts }: Samples, tolerance: number) {
    this.accepts = accepts
    this.last = times.length - 1
    this.times = times
    this.values = width === 4 ? unbrokenRotations(values) : Float64Array.from(values)
    this.width = width
    // Two unit quaternions an angle apart are this far apart as points.
    this.squaredTolerance = (width === 4 ? 2 * Math.sin(Math.min(tolerance, Math.PI) / 4) : tolerance) ** 2
  }

  /** With the slope that the samples have there. The longer step counts for more, so that a jump beside it is no slope. */
  knotAt(sample: number): Knot {
    const { times, values, width } = this
    const [before, after] = [Math.max(sample - 1, 0), Math.min(sample + 1, this.last)]
    const [secondsIn, secondsOut] = [times[sample] - times[before], times[after] - times[sample]]
    const knot: Knot = { sample, time: times[sample], value: [], tween: 'smooth', slope: [] }
    for (let i = 0; i < width; i++) {
      const value = values[sample * width + i]
      const rises = (value - values[before * width + i]) * secondsIn + (values[after * width + i] - value) * secondsOut
      knot.value.push(value)
      knot.slope.push(rises / (secondsIn ** 2 + secondsOut ** 2) || 0)
    }
    return knot
  }

  /** Whether the curve between two knots, as it is played, is near enough to every sample between them. */
  fits(from: Knot, to: Knot): boolean {
    const seconds = to.time - from.time
    const sign = signToMatch(from, to)
    for (let i = 0; i < this.width; i++) {
      const rise = to.value[i] * sign - from.value[i]
      const leaving = slopeWithin(rise, from.slope[i] * seconds, to.slope[i] * seconds * sign)
      const arriving = slopeWithin(rise, to.slope[i] * seconds * sign, from.slope[i] * seconds)
      cubics[4 * i] = from.value[i]
      cubics[4 * i + 1] = leaving
      cubics[4 * i + 2] = 3 * rise - 2 * leaving - arriving
      cubics[4 * i + 3] = leaving + arriving - 2 * rise
    }
    return this.fitsEvery(GLANCE_STRIDE, from, to) && this.fitsEvery(1, from, to)
  }

  private fitsEvery(stride: number, from: Knot, to: Knot): boolean {
    const { times, values, width } = this
    for (let sample = from.sample + stride; sample < to.sample; sample += stride) {
      const share = (times[sample] - from.time) / (to.time - from.time)
      let squaredLength = 0
      for (let i = 0; i < width; i++) {
        onCurve[i] =
          cubics[4 * i] + share * (cubics[4 * i + 1] + share * (cubics[4 * i + 2] + share * cubics[4 * i + 3]))
        squaredLength += onCurve[i] * onCurve[i]
      }
      const scale = width === 4 ? 1 / Math.sqrt(squaredLength) : 1
      let squaredMiss = 0
      for (let i = 0; i < width; i++) {
        onCurve[i] *= scale
        const miss = onCurve[i] - values[sample * width + i]
        squaredMiss += miss * miss
      }
      if (!(squaredMiss <= this.squaredTolerance) || this.accepts?.(sample, onCurve) === false) return false
    }
    return true
  }

  /** The knot with the slope that best suits the samples on both sides of it, by least squares. */
  sloped(before: Knot, knot: Knot, after: Knot): Knot {
    const { times, values, width } = this
    pulls.fill(0)
    let stiffness = 0
    for (let side = 0; side < 2; side++) {
      const isLeaving = side === 1
      const from = isLeaving ? knot : before
      const to = isLeaving ? after : knot
      const seconds = to.time - from.time
      const stride = Math.ceil((to.sample - from.sample) / SAMPLES_FOR_A_SLOPE)
      for (let sample = from.sample + stride; sample < to.sample; sample += stride) {
        const share = (times[sample] - from.time) / seconds
        const effect = seconds * share * (1 - share) * (isLeaving ? 1 - share : -share)
        stiffness += effect * effect
        for (let i = 0; i < width; i++) {
          const curve = hermite(from.value[i], from.slope[i] * seconds, to.value[i], to.slope[i] * seconds, share)
          pulls[i] += effect * (values[sample * width + i] - curve)
        }
      }
    }
    const slope = knot.slope.slice()
    for (let i = 0; i < width && stiffness > 0; i++) slope[i] += pulls[i] / stiffness
    return { ...knot, slope }
  }

  /** With no sample between two keys to hold a curve in, the way is a jump or straight, unless a curve is as good. */
  keyOf(knot: Knot, next: Knot | undefined): Key {
    const { time, value, slope } = knot
    if (next && next.time - time < JUMP_SECONDS + SAME_TIME) return { time, value, tween: 'step', slope }
    const isStraight = next?.sample === knot.sample + 1 && !this.isNearlyStraight(knot, next)
    return { time, value, tween: isStraight ? 'linear' : 'smooth', slope }
  }

  private isNearlyStraight(from: Knot, to: Knot): boolean {
    return [0.25, 0.5, 0.75].every((share) => {
      const [time, onLine]: [number, number[]] = [from.time + share * (to.time - from.time), []]
      sampleKeys([from, to], time, onCurve)
      sampleKeys([{ ...from, tween: 'linear' }, to], time, onLine)
      return onLine.reduce((sum, value, i) => sum + (value - onCurve[i]) ** 2, 0) <= this.squaredTolerance
    })
  }
}
