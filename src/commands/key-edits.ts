// What a dope sheet does to a set of keys.
import { z } from 'zod'
import { isLeadIn, type Key, TWEENS } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Part, ProjectDocument } from '../document/document.ts'
import { choiceField, numberField, secondsField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { switchedControl } from '../document/marks.ts'
import { findNamed } from '../document/names.ts'
import { currentClipOf } from '../document/queries.ts'
import { defineCommand, refusingCycles } from './context.ts'
import { type ChosenMarks, chosenIn, type KeySet, keySetField } from './key-set.ts'
import { type TimeMap, withMarksMoved, withTracksChanged } from './key-timing.ts'
import { setSwitches } from './switches.ts'

const fpsField = numberField(1, LIMITS.framesPerSecond, 'frames a second')

export const moveKeys = defineCommand(
  z.strictObject({ keys: keySetField, by: numberField(-LIMITS.clipSeconds, LIMITS.clipSeconds, 'seconds') }),
  (document, { keys, by }, assets) =>
    withKeysMoved(document, keys, { timeOf: (time) => time + by, stretch: 1 }, assets),
)

/** With `fps`, the keys land on frames. */
export const scaleKeys = defineCommand(
  z.strictObject({
    keys: keySetField,
    about: secondsField,
    factor: numberField(0.001, 1000),
    fps: fpsField.optional(),
  }),
  (document, { keys, about, factor, fps }, assets) => {
    const timeOf = (time: number): number => onFrame(about + (time - about) * factor, fps)
    return withKeysMoved(document, keys, { timeOf, stretch: factor }, assets)
  },
)

export const snapKeys = defineCommand(
  z.strictObject({ keys: keySetField, fps: fpsField.default(30) }),
  (document, { keys, fps }, assets) =>
    withKeysMoved(document, keys, { timeOf: (time) => onFrame(time, fps), stretch: 1 }, assets),
)

/** A pin goes if both of its ends are named. */
export const deleteKeys = defineCommand(z.strictObject({ keys: keySetField }), (document, { keys }, assets) =>
  withChosenChanged(document, keys, assets, (chosen) => {
    const part = withTracksChanged(chosen.part, (track) => ({
      ...track,
      keys: track.keys.filter((_, i) => !chosen.hasKey(track, i)),
    }))
    part.pins = part.pins.filter((pin) => !chosen.hasPin(pin))
    for (const { chain, kind, switches } of chosen.part.modes) {
      const kept = switches.filter(({ time }) => !chosen.has(switchedControl(chain), time))
      setSwitches(part, findNamed(chosen.actor.rig.chains, chain, 'chain'), kind, kept)
    }
    return part
  }),
)

export const setKeys = defineCommand(
  z.strictObject({
    keys: keySetField,
    tween: choiceField(TWEENS).optional(),
    tangent: choiceField(['auto', 'flat']).optional(),
  }),
  (document, { keys, tween, tangent }, assets) => {
    if (!tween && !tangent) throw new Error('Give the keys a "tween", a "tangent", or both.')
    const changed = (key: Key): Key => ({ ...(tangent ? withTangent(key, tangent) : key), tween: tween ?? key.tween })
    return withChosenChanged(document, keys, assets, (chosen) =>
      withTracksChanged(chosen.part, (track) => ({
        ...track,
        keys: track.keys.map((key, i) => (chosen.hasKey(track, i) && !isLeadIn(track.keys, i) ? changed(key) : key)),
      })),
    )
  },
)

export function withTangent({ slope: _, isFree: __, ...key }: Key, tangent: 'auto' | 'flat'): Key {
  return tangent === 'flat' ? { ...key, slope: key.value.map(() => 0) } : key
}

const onFrame = (time: number, fps?: number): number => (fps ? Math.round(time * fps) / fps : time)

function withKeysMoved(document: ProjectDocument, keys: KeySet, timeMap: TimeMap, assets: Assets): ProjectDocument {
  const change = (chosen: ChosenMarks): Part => withMarksMoved(chosen.addCarried(assets), timeMap)
  return refusingCycles(withChosenChanged(document, keys, assets, change), assets)
}

function withChosenChanged(
  document: ProjectDocument,
  keys: KeySet,
  assets: Assets,
  change: (chosen: ChosenMarks) => Part,
): ProjectDocument {
  return chosenIn(document, currentClipOf(document), keys, assets).reduce(
    (earlier, chosen) => withPart(earlier, change(chosen)),
    document,
  )
}

/** A draft would walk every key of the new part, on each move of a drag. */
function withPart(document: ProjectDocument, part: Part): ProjectDocument {
  const clip = currentClipOf(document)
  const parts = clip.parts.map((other) => (other.actor === part.actor ? part : other))
  return { ...document, clips: document.clips.map((other) => (other === clip ? { ...clip, parts } : other)) }
}
