// The offsets that draw the two ends of a curve together, in value and in speed.
import { quat } from 'gl-matrix'
import { blendToward, NO_TURN, newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { Key } from './keys.ts'

/** The speed at an end is that of a step this long. */
export const SEAM_STEP_SECONDS = 1 / 60

/** A curve at its start, a step after that, a step before its end, and at its end. Four numbers are a rotation. */
export type Ends = [first: number[], second: number[], lastButOne: number[], last: number[]]

export const endTimesOf = (seconds: number): number[] => [0, SEAM_STEP_SECONDS, seconds - SEAM_STEP_SECONDS, seconds]

export const noOffset = (width: number): number[] => (width === 4 ? newQuat() : Array(width).fill(0))

/** What an additive layer holds to take one value to another, `gain` times over. */
export function offsetBetween(from: readonly number[], to: readonly number[], gain = 1): number[] {
  if (from.length !== 4) return from.map((value, i) => (to[i] - value) * gain)
  const turn = turnBetween(newQuat(), from as Quat, to as Quat)
  return quat.normalize(turn, quat.slerp(turn, NO_TURN, turn, gain)) as Quat
}

/** Additive keys. The start makes up `startShare` of the difference, and the end the rest. */
export function seamKeys(ends: Ends, seconds: number, blendSeconds: number, startShare = 0.5): Key[] {
  const [first, second, lastButOne, last] = ends
  const width = first.length
  const meeting = [...first]
  blendToward(meeting, last, startShare)
  const step = offsetBetween(first, second)
  blendToward(step, offsetBetween(lastButOne, last), startShare)
  const stepped = (sense: number): number[] =>
    width === 4
      ? (quat.multiply(newQuat(), sense > 0 ? step : quat.conjugate(newQuat(), step), meeting) as Quat)
      : meeting.map((value, i) => value + sense * step[i])
  const endKey = (time: number, at: number[], inside: number[], sense: number): Key => {
    const [value, next] = [offsetBetween(at, meeting), offsetBetween(inside, stepped(sense))]
    const slope = value.map((now, i) => (sense * (next[i] - now)) / SEAM_STEP_SECONDS)
    return { time, value, tween: 'smooth', slope, isFree: true }
  }
  const flatKey = (time: number): Key => ({
    time,
    value: noOffset(width),
    tween: 'smooth',
    slope: Array(width).fill(0),
  })
  const flatTimes = 2 * blendSeconds < seconds - 1e-3 ? [blendSeconds, seconds - blendSeconds] : [seconds / 2]
  return [endKey(0, first, second, 1), ...flatTimes.map(flatKey), endKey(seconds, last, lastButOne, -1)]
}
