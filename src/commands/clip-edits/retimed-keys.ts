import { sampleKeys, withCurveFixedUpTo } from '../../curves/key-curve.ts'
import { isLeadIn, JUMP_SECONDS, type Key, SAME_TIME } from '../../curves/keys.ts'
import { type Retiming, retimed } from '../../document/base-edit.ts'

/** The same curve over the stretch that is kept, with a key wherever it is cut. */
export function retimedKeys(keys: readonly Key[], retiming: Retiming): Key[] {
  const { from, to, seconds } = retiming
  const kept = keysFrom(keysUpTo(keys, Math.max(from, to)), Math.min(from, to))
  const forwards = { from: Math.min(from, to), to: Math.max(from, to), seconds }
  const stretch = seconds / Math.abs(to - from)
  const timeOf = (index: number): number => Math.max(retimed(forwards, kept[index].time), 0)
  const placed = kept.map((key, index) => ({
    ...withSlopeTimes(key, 1 / stretch),
    time: stretch > 1 && isLeadIn(kept, index) ? timeOf(index + 1) - JUMP_SECONDS : timeOf(index),
  }))
  return from < to ? placed : reversedKeys(placed, seconds)
}

function keysUpTo(keys: readonly Key[], time: number): readonly Key[] {
  if (keys[keys.length - 1].time <= time + SAME_TIME) return keys
  return withCurveFixedUpTo(keys, time).filter((key) => key.time <= time + SAME_TIME)
}

function keysFrom(keys: readonly Key[], time: number): readonly Key[] {
  const next = keys.findIndex((key) => key.time > time + SAME_TIME)
  if (keys[0].time >= time - SAME_TIME) return keys
  if (next < 0) return [{ ...keys[keys.length - 1], time }]
  const cut = withCurveFixedUpTo(keys, time).find((key) => key.time >= time - SAME_TIME) as Key
  // The key after the cut has a new neighbour, which its slope must not follow.
  const later = withCurveFixedUpTo(keys, keys[next].time).slice(next)
  const value: number[] = []
  sampleKeys(keys, time, value)
  return [{ ...cut, value }, ...later]
}

function reversedKeys(keys: readonly Key[], seconds: number): Key[] {
  const reversed = keys.flatMap((key, index): Key[] => {
    const before: Key | undefined = keys[index - 1]
    const own = { ...withSlopeTimes(key, -1), time: Math.max(seconds - key.time, 0), tween: (before ?? key).tween }
    if (before?.tween !== 'step' || key.time - before.time < 3 * JUMP_SECONDS) return [own]
    // Backwards, a step comes at once and is then held.
    return [{ time: own.time + JUMP_SECONDS, value: before.value, tween: 'step' }, own]
  })
  return reversed.reverse()
}

function withSlopeTimes(key: Key, factor: number): Key {
  return key.slope ? { ...key, slope: key.slope.map((slope) => slope * factor + 0) } : key
}
