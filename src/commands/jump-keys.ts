import { quat } from 'gl-matrix'
import { withCurveFixedUpTo } from '../curves/key-curve.ts'
import { indexAtOrBefore, JUMP_SECONDS, type Key } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { hasStarted } from '../document/queries.ts'
import { currentPartOf } from './context.ts'
import { type ChannelRef, destinationOf } from './key-destination.ts'
import { type KeyRequest, withChannelKeyed, withKeys } from './key-layers.ts'

/** Keys a channel such that it is as it was right up to that time, and jumps there. */
export function withJumpKeyed(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  request: KeyRequest,
  assets: Assets,
): ProjectDocument {
  const { time } = request
  const justBefore = time - JUMP_SECONDS
  const hold = (keys: readonly Key[]): Key[] => {
    const fixed = (ref.channel === 'rotation' ? withTurnFixedUpTo : withCurveFixedUpTo)(keys, justBefore)
    const last = indexAtOrBefore(fixed, justBefore)
    return fixed.with(last, { ...fixed[last], tween: 'step' })
  }
  const { track } = destinationOf(currentPartOf(document, actor), ref, time)
  const held = track && hasStarted(track, justBefore) ? withKeys(document, actor, ref, time, hold) : document
  return withChannelKeyed(held, actor, ref, { ...request, start: time }, assets)
}

/** A smooth turn is four cubics, normalised afterwards. Only a key that lies on the cubics leaves its pace alone. */
function withTurnFixedUpTo(keys: readonly Key[], time: number): Key[] {
  if (keys[indexAtOrBefore(keys, time)]?.tween !== 'smooth') return withCurveFixedUpTo(keys, time)
  const aligned: Key[] = []
  for (const key of keys) {
    const sign = quat.dot((aligned.at(-1) ?? key).value, key.value) < 0 ? -1 : 1
    aligned.push(withNumbers(key, (numbers) => numbers.map((number) => sign * number)))
  }
  const cubics = [0, 1, 2, 3].map((i) =>
    withCurveFixedUpTo(
      aligned.map((key) => withNumbers(key, (numbers) => [numbers[i]])),
      time,
    ),
  )
  return cubics[0].map((key, at) => withNumbers(key, (_, field) => cubics.flatMap((cubic) => cubic[at][field] ?? [])))
}

function withNumbers(key: Key, change: (numbers: number[], field: 'value' | 'slope') => number[]): Key {
  return { ...key, value: change(key.value, 'value'), ...(key.slope && { slope: change(key.slope, 'slope') }) }
}
