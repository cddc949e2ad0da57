// Copies of keys, with their pins and switches. A copy is plain data, so it outlives the keys that it was made from.
import { z } from 'zod'
import { SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Clip, Part, ProjectDocument } from '../document/document.ts'
import { partSchema } from '../document/document-schema.ts'
import { secondsField, textField } from '../document/fields.ts'
import { checkIntegrity } from '../document/integrity.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { isCorrection, type KeyLayer, type Layer, newKeyLayer } from '../document/layer.ts'
import { inOrder, markedControlsOf, markedTimesOf, marksOf, switchedControl } from '../document/marks.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, currentClipOf, emptyPart, isEditable, switchesOf } from '../document/queries.ts'
import { currentPartOf, defineCommand, refusingCycles, withPartFields } from './context.ts'
import { isSameChannel } from './key-destination.ts'
import { ChosenMarks, chosenIn, type KeySet, keySetField } from './key-set.ts'
import { checkedPins, withKeysLanded, withMarksMoved, withStart } from './key-timing.ts'
import { setSwitches } from './switches.ts'

/** Copies keys of any clip into the current one, with the first at `time`. */
export const copyKeys = defineCommand(
  z.strictObject({ keys: keySetField, clip: textField.optional(), time: secondsField }),
  (document, { keys, clip, time }, assets) => {
    const source = clip === undefined ? currentClipOf(document) : findNamed(document.clips, clip, 'clip')
    return withPasted(document, copyOf(document, source, keys, assets), time, assets)
  },
)

export const pasteKeys = defineCommand(
  z.strictObject({ copy: z.array(partSchema).min(1), time: secondsField }),
  (document, { copy, time }, assets) => {
    checkIntegrity({ ...document, clips: [{ ...currentClipOf(document), parts: copy }] }, assets)
    return withPasted(document, copy, time, assets)
  },
)

/** For each actor, a part that has only those keys. */
export function copyOf(document: ProjectDocument, clip: Clip, keys: KeySet, assets: Assets): Part[] {
  return chosenIn(document, clip, keys, assets).map((chosen) => {
    const { actor, part } = chosen.addCarried(assets)
    const layers = part.layers.flatMap((layer): Layer[] => {
      if (layer.kind !== 'keys') return []
      const tracks = layer.tracks
        .filter(({ control }) => isEditable(part, layer, control))
        .map((track) => ({ ...track, keys: track.keys.filter((_, i) => chosen.hasKey(track, i)) }))
        .filter(({ keys }) => keys.length > 0)
      return tracks.length > 0 ? [{ ...layer, tracks }] : []
    })
    const modes = part.modes.map((track) => ({
      ...track,
      switches: track.switches.filter(({ time }) => chosen.has(switchedControl(track.chain), time)),
    }))
    return {
      ...emptyPart(actor.name),
      layers,
      modes: modes.filter(({ switches }) => switches.length > 0),
      pins: part.pins.filter((pin) => chosen.hasPin(pin)),
    }
  })
}

export function firstTimeOf(copy: readonly Part[]): number {
  return Math.min(...markedTimesOf(copy).map(({ times }) => times[0] ?? Infinity))
}

function withPasted(document: ProjectDocument, copy: readonly Part[], time: number, assets: Assets): ProjectDocument {
  const by = time - firstTimeOf(copy)
  if (!Number.isFinite(by)) throw new Error('There is nothing to paste. A pin is copied when both of its ends are.')
  const pasted = copy.reduce((earlier, part) => {
    const actor = actorOf(document, part.actor)
    const merged = withCopyMerged(currentPartOf(earlier, actor), shifted(part, actor, by), actor)
    return withPartFields(earlier, actor, merged)
  }, document)
  return refusingCycles(pasted, assets)
}

function shifted(copy: Part, actor: Actor, by: number): Part {
  // Switches are shifted apart: a copy may begin with one to the mode that a chain starts in, which would be dropped.
  const all = new ChosenMarks(actor, { ...copy, modes: [] })
  for (const control of markedControlsOf(copy)) all.add(control, marksOf(copy, control))
  const modes = copy.modes.map((track) => ({
    ...track,
    switches: track.switches.map(({ time, mode }) => ({ time: time + by, mode })),
  }))
  return { ...withMarksMoved(all, { timeOf: (time) => time + by, stretch: 1 }), modes }
}

function withCopyMerged(given: Part, copy: Part, { rig }: Actor): Part {
  const part = { ...given, layers: [...given.layers] }
  for (const layer of copy.layers)
    if (layer.kind === 'keys') for (const track of layer.tracks) addTrack(part, layer, track)
  const isReplaced = ({ control, from, to }: Part['pins'][number]): boolean =>
    copy.pins.some((pin) => pin.control === control && pin.from < to - SAME_TIME && from < pin.to - SAME_TIME)
  part.pins = checkedPins([...given.pins.filter((pin) => !isReplaced(pin)), ...copy.pins])
  for (const { chain, kind, switches } of copy.modes) {
    const all = inOrder([...switchesOf(given, chain, kind), ...switches])
    setSwitches(part, findNamed(rig.chains, chain, 'chain'), kind, all)
  }
  return part
}

/**
 * Values go among values and offsets among offsets: on the layer that they came from or the top one that has the
 * channel, if it is heard, or else over everything.
 */
function addTrack(part: Part, { name, role, blend, fadeSeconds }: KeyLayer, track: KeyTrack): void {
  const { layers } = part
  const isAlike = (layer?: Layer): layer is KeyLayer =>
    layer?.kind === 'keys' &&
    layer.blend === blend &&
    isEditable(part, layer, track.control) &&
    (!isCorrection(layer) || layer.role === role)
  const keyed = layers.filter((layer) => isAlike(layer) && layer.tracks.some((other) => isSameChannel(other, track)))
  const found = keyed.find((layer) => layer.name === name) ?? keyed.at(-1)
  if (!found && !(isAlike(layers.at(-1)) && layers.at(-1)?.fadeSeconds === fadeSeconds))
    layers.push({ ...newKeyLayer(layers, blend, [], name), fadeSeconds })
  const index = found ? layers.indexOf(found) : layers.length - 1
  const layer = layers[index] as KeyLayer
  const old = layer.tracks.find((other) => isSameChannel(other, track))
  const merged = old
    ? withStart({ ...old, keys: withKeysLanded(old.keys, track.keys) }, Math.min(old.start ?? 0, track.keys[0].time))
    : track
  layers[index] = { ...layer, tracks: [...layer.tracks.filter((other) => other !== old), merged] }
}
