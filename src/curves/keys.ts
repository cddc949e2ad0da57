import { quat } from 'gl-matrix'
import { hermite } from './sampled-track.ts'

export const TWEENS = ['smooth', 'linear', 'step'] as const
export type Tween = (typeof TWEENS)[number]

export interface Key {
  time: number
  /** One number, a position, or a rotation of four. */
  value: number[]
  /** Shapes the way to the next key. */
  tween: Tween
  /** Change a second, for each number. Without it the slope follows the neighbouring keys. */
  slope?: number[]
  /** Its slope was set by hand, and is followed even where the curve then overshoots. */
  isFree?: boolean
}

/** Two keys nearer than this, in seconds, are one key. */
export const SAME_TIME = 1e-6

/** A stepped key this long before another is, to any eye and any export, at the same time. */
export const JUMP_SECONDS = 1e-4

/** Whether a key only holds the curve up to a jump at the next. It is not shown, and goes where that key goes. */
export function isLeadIn(keys: readonly Key[], index: number): boolean {
  return keys[index]?.tween === 'step' && keys[index + 1]?.time - keys[index].time < JUMP_SECONDS + SAME_TIME
}

/** The index of the last item at or before a time, or -1. Items are in order of time. */
export function indexAtOrBefore(items: readonly { time: number }[], time: number): number {
  let low = -1
  let high = items.length
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (items[middle].time <= time + SAME_TIME) low = middle
    else high = middle
  }
  return low
}

export function itemAt<Item extends { time: number }>(items: readonly Item[], time: number): Item | undefined {
  const item: Item | undefined = items[indexAtOrBefore(items, time)]
  return item && time - item.time <= SAME_TIME ? item : undefined
}

/** The items with one more in its place, instead of any that had its time. */
export function withItem<Item extends { time: number }>(items: readonly Item[], item: Item): Item[] {
  const before = indexAtOrBefore(items, item.time)
  return itemAt(items, item.time) ? items.with(before, item) : items.toSpliced(before + 1, 0, item)
}

/** Writes the curve's value at a time. It holds its first value before its first key, and its last after its last. */
export function sampleKeys(keys: readonly Key[], time: number, out: number[]): void {
  const index = Math.max(indexAtOrBefore(keys, time), 0)
  const from = keys[index]
  const width = from.value.length
  if (time <= from.time || index === keys.length - 1 || from.tween === 'step') {
    for (let i = 0; i < width; i++) out[i] = from.value[i]
    return
  }
  const to = keys[index + 1]
  const seconds = to.time - from.time
  const share = (time - from.time) / seconds
  if (from.tween === 'smooth') {
    const sign = signToMatch(from, to)
    const cubic = from.isFree || to.isFree ? hermite : hermiteWithin
    for (let i = 0; i < width; i++) {
      const fromSlope = slopeAtKey(keys, index, i) * seconds
      const toSlope = slopeAtKey(keys, index + 1, i) * seconds * sign
      out[i] = cubic(from.value[i], fromSlope, to.value[i] * sign, toSlope, share)
    }
  } else if (width === 4) quat.slerp(out, from.value, to.value, share)
  else for (let i = 0; i < width; i++) out[i] = from.value[i] + (to.value[i] - from.value[i]) * share
  if (width === 4) quat.normalize(out, out)
}

/**
 * The same curve with a key at `time`, and its slopes up to there fixed,
 * so that no key set later in time can change the curve before it.
 */
export function withCurveFixedUpTo(keys: readonly Key[], time: number): Key[] {
  const index = indexAtOrBefore(keys, time)
  if (index < 0) return withItem(keys, { ...keys[0], time, slope: keys[0].value.map(() => 0) })
  const previous = keys[index]
  const fixed = keys.with(index, { ...previous, slope: previous.value.map((_, i) => slopeAtKey(keys, index, i)) })
  if (itemAt(keys, time)) return fixed
  const [value, sooner]: number[][] = [[], []]
  const step = Math.min(SAME_TIME * 10, (time - previous.time) / 2)
  sampleKeys(keys, time, value)
  sampleKeys(keys, time - step, sooner)
  const slope = value.map((now, i) => (now - sooner[i]) / step)
  const isFree = previous.isFree || keys[index + 1]?.isFree
  return withItem(fixed, { time, value, tween: previous.tween, slope, ...(isFree && { isFree }) })
}

function hermiteWithin(from: number, fromSlope: number, to: number, toSlope: number, share: number): number {
  const rise = to - from
  return hermite(from, slopeWithin(rise, fromSlope, toSlope), to, slopeWithin(rise, toSlope, fromSlope), share)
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
export function slopeAtKey(keys: readonly Key[], index: number, component: number): number {
  const key = keys[index]
  if (key.slope) return key.slope[component]
  if (index === 0 || index === keys.length - 1) return 0
  const previous = keys[index - 1]
  const next = keys[index + 1]
  if (previous.tween === 'step' || key.tween === 'step') return 0
  const riseIn = key.value[component] - previous.value[component] * signToMatch(key, previous)
  const riseOut = next.value[component] * signToMatch(key, next) - key.value[component]
  if (riseIn * riseOut <= 0) return 0
  const steepest =
    3 * Math.min(Math.abs(riseIn) / (key.time - previous.time), Math.abs(riseOut) / (next.time - key.time))
  return Math.sign(riseIn) * Math.min(Math.abs(riseIn + riseOut) / (next.time - previous.time), steepest)
}
