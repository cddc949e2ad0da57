// The curve that runs through a list of keys.
import { quat } from 'gl-matrix'
import { newQuat } from '../math/geometry.ts'
import { indexAtOrBefore, itemAt, type Key, SAME_TIME, type Tween, withItem } from './keys.ts'
import { hermite } from './sampled-track.ts'

/** Samples one list of keys. It works out the way from a key to the next once, for as long as time stays between them. */
export class KeyCurve {
  private keys: readonly Key[]
  private tween: Tween = 'step'
  /** The times for which the fields below hold. */
  private from = Infinity
  private until = -Infinity
  private start = Number.NaN
  private seconds = Number.NaN
  private width = 0
  private readonly first = newQuat()
  private readonly second = newQuat()
  /** In change over the whole way. */
  private readonly leaving = newQuat()
  private readonly arriving = newQuat()

  constructor(keys: readonly Key[]) {
    this.keys = keys
  }

  /** Changes to other keys. */
  use(keys: readonly Key[]): this {
    this.keys = keys
    this.until = -Infinity
    return this
  }

  /** It holds its first value before its first key, and its last after its last. */
  sample(time: number, out: number[]): void {
    if (!(time + SAME_TIME >= this.from && time + SAME_TIME < this.until)) this.seek(time)
    const { width, first, second, leaving, arriving } = this
    if (this.tween === 'step' || time <= this.start) {
      for (let i = 0; i < width; i++) out[i] = first[i]
      return
    }
    const share = (time - this.start) / this.seconds
    if (this.tween === 'smooth')
      for (let i = 0; i < width; i++) out[i] = hermite(first[i], leaving[i], second[i], arriving[i], share)
    else if (width === 4) quat.slerp(out, first, second, share)
    else for (let i = 0; i < width; i++) out[i] = first[i] + (second[i] - first[i]) * share
    if (width === 4) quat.normalize(out, out)
  }

  private seek(time: number): void {
    const { keys, first, second } = this
    const index = Math.max(indexAtOrBefore(keys, time), 0)
    const isLast = index === keys.length - 1
    const key = keys[index]
    const next = isLast ? key : keys[index + 1]
    const sign = signToMatch(key, next)
    this.tween = isLast ? 'step' : key.tween
    this.from = index === 0 ? -Infinity : key.time
    this.until = isLast ? Infinity : next.time
    this.start = key.time
    this.seconds = next.time - key.time
    this.width = key.value.length
    for (let i = 0; i < this.width; i++) {
      first[i] = key.value[i]
      second[i] = next.value[i] * sign
    }
    if (this.tween !== 'smooth') return
    slopesAtKey(keys, index, this.leaving)
    slopesAtKey(keys, index + 1, this.arriving)
    for (let i = 0; i < this.width; i++) {
      const leaving = this.leaving[i] * this.seconds
      const arriving = this.arriving[i] * this.seconds * sign
      const isFree = key.isFree || next.isFree
      this.leaving[i] = isFree ? leaving : slopeWithin(second[i] - first[i], leaving, arriving)
      this.arriving[i] = isFree ? arriving : slopeWithin(second[i] - first[i], arriving, leaving)
    }
  }
}

const anyCurve = new KeyCurve([])

/** Writes the value of some keys at a time. */
export function sampleKeys(keys: readonly Key[], time: number, out: number[]): void {
  anyCurve.use(keys).sample(time, out)
}

/**
 * The same curve with a key at `time`, and its slopes up to there fixed,
 * so that no key set later in time can change the curve before it.
 */
export function withCurveFixedUpTo(keys: readonly Key[], time: number): Key[] {
  const index = indexAtOrBefore(keys, time)
  if (index < 0) return withItem(keys, { ...keys[0], time, slope: keys[0].value.map(() => 0) })
  const previous = keys[index]
  const fixed = keys.with(index, { ...previous, slope: slopesAtKey(keys, index) })
  if (itemAt(keys, time)) return fixed
  const [value, sooner]: number[][] = [[], []]
  const step = Math.min(SAME_TIME * 10, (time - previous.time) / 2)
  sampleKeys(keys, time, value)
  sampleKeys(keys, time - step, sooner)
  const slope = value.map((now, i) => (now - sooner[i]) / step)
  const isFree = previous.isFree || keys[index + 1]?.isFree
  return withItem(fixed, { time, value, tween: previous.tween, slope, ...(isFree && { isFree }) })
}

/** One end's slope in a cubic that never turns back. A fixed slope may no longer suit the rise, and is then eased. */
export function slopeWithin(rise: number, slope: number, otherSlope: number): number {
  if (!(slope * rise > 0)) return 0
  const other = otherSlope * rise > 0 ? otherSlope : 0
  // Fritsch and Carlson's condition: the cubic is monotone just while this is at most three times the rise.
  const steepness = Math.abs(slope + other) - Math.sqrt(slope * other)
  return steepness > 3 * Math.abs(rise) ? slope * ((3 * Math.abs(rise)) / steepness) : slope
}

/** A rotation and its negative are one turn: this gives the sign that puts `other` on the same side as `key`. */
export function signToMatch(key: Key, other: Key): number {
  return key.value.length === 4 && quat.dot(key.value, other.value) < 0 ? -1 : 1
}

/** Flat at the ends, at peaks and beside holds, and never steep enough to overshoot a neighbour. */
export function slopesAtKey(keys: readonly Key[], index: number, out: number[] = []): number[] {
  const key = keys[index]
  const previous = keys[Math.max(index - 1, 0)]
  const next = keys[Math.min(index + 1, keys.length - 1)]
  const isHeld = previous.tween === 'step' || key.tween === 'step'
  const signIn = signToMatch(key, previous)
  const signOut = signToMatch(key, next)
  for (let i = 0; i < key.value.length; i++) {
    const riseIn = key.value[i] - previous.value[i] * signIn
    const riseOut = next.value[i] * signOut - key.value[i]
    if (key.slope) out[i] = key.slope[i]
    else if (isHeld || riseIn * riseOut <= 0) out[i] = 0
    else {
      const steepest =
        3 * Math.min(Math.abs(riseIn) / (key.time - previous.time), Math.abs(riseOut) / (next.time - key.time))
      out[i] = Math.sign(riseIn) * Math.min(Math.abs(riseIn + riseOut) / (next.time - previous.time), steepest)
    }
  }
  return out
}
