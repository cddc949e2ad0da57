// Edits of the chosen key of a motion layer's curve.

import { sampleKeys } from '../curves/key-curve.ts'
import { itemAt, withItem } from '../curves/keys.ts'
import { type CurveKey, keysOf, playedKeys, withCurve } from '../document/motion-layer.ts'
import type { Motion } from './motion.ts'

const NEW_KEY_SECONDS = 0.2

/** Halfway to the next key, on the curve, or past the last. An empty curve gets one between two at rest. */
export function addKey(motion: Motion): void {
  const { keyIndex } = motion
  const keys = keysOf(motion.layer, motion.state.curve)
  if (keys.length === 0) {
    const flat = [0, 1, 2].map((count) => ({ time: count * NEW_KEY_SECONDS, value: 0 }))
    setKeys(motion, flat, flat[1])
    return
  }
  const [from, to] = [keys[keyIndex], keys.at(keyIndex + 1)]
  const time = to ? (from.time + to.time) / 2 : from.time + NEW_KEY_SECONDS
  const value = [0]
  sampleKeys(playedKeys(keys), time, value)
  const key = tidied({ ...from, time, value: value[0] })
  setKeys(motion, withItem(keys, key), key)
}

/** A key may pass its neighbours, but it never swallows one: on another's time, it keeps its own. */
export function changeKey(motion: Motion, fields: Partial<CurveKey>, undoGroup: object | null = null): void {
  const keys = keysOf(motion.layer, motion.state.curve)
  const [before, others] = [keys[motion.keyIndex], keys.toSpliced(motion.keyIndex, 1)]
  const key = tidied({ ...before, ...fields })
  if (itemAt(others, key.time)) key.time = before.time
  setKeys(motion, withItem(others, key), key, undoGroup)
}

export function deleteKey(motion: Motion): void {
  const { layer, state, keyIndex } = motion
  motion.edit(withCurve(layer, state.curve, keysOf(layer, state.curve).toSpliced(keyIndex, 1)))
}

function setKeys(motion: Motion, keys: CurveKey[], chosen: CurveKey, undoGroup: object | null = null): void {
  const { layer } = motion
  motion.edit(withCurve(layer, motion.state.curve, keys), undoGroup)
  if (motion.layer !== layer) motion.store.setState({ keyIndex: keys.indexOf(chosen) })
}

/** A file is read by people too. */
function tidied(key: CurveKey): CurveKey {
  return { ...key, time: Number(key.time.toFixed(4)), value: Number(key.value.toFixed(5)) }
}
