// The layers of a part, and their stored shape.
import { z } from 'zod'
import { choiceField, flagField, numberField } from './fields.ts'
import { type KeyTrack, keyTrackSchema } from './key-track.ts'
import { freeName } from './queries.ts'
import { type Span, spanSchema } from './span.ts'

export type Layer = KeyLayer | TakeLayer

interface LayerSettings {
  name: string
  /** Whether it holds values, or offsets from what lies below. */
  blend: 'replace' | 'add'
  /** From 0 to 1. */
  weight: number
  isMuted: boolean
  /** While any of a part's layers is solo, only those are heard. */
  isSolo: boolean
  /** The controls that it leaves out. */
  mask: string[]
  /** How long it takes to come in and to go out. Keys with no fade hold before their first and after their last. */
  fadeSeconds: number
  /** The recording that it is one lap of, or that its keys were made from a lap of. */
  lapOf: string | null
}

export interface KeyLayer extends LayerSettings {
  kind: 'keys'
  tracks: KeyTrack[]
}

export interface TakeLayer extends LayerSettings {
  kind: 'take'
  spans: Span[]
  /** Its fades lie inside its spans, so that it changes nothing outside them. */
  isPunched: boolean
}

/** Foot locking makes this layer afresh each time, so the animator's own keys never go to it. */
export const LOCK_LAYER_NAME = 'Foot lock'
export const TAKE_FADE_SECONDS = 0.25
const KEY_LAYER_NAMES = { replace: 'Keys', add: 'Offsets' }

/** A new layer must be heard, so among solo layers it is solo too. */
function plainSettings(others: readonly Layer[]): Pick<Layer, 'weight' | 'isMuted' | 'isSolo' | 'mask' | 'lapOf'> {
  return { weight: 1, isMuted: false, isSolo: others.some(({ isSolo }) => isSolo), mask: [], lapOf: null }
}

/** A layer that plays in full, with a name that none of `others` has. */
export function newKeyLayer(
  others: readonly Layer[],
  blend: Layer['blend'],
  tracks: KeyTrack[],
  name = KEY_LAYER_NAMES[blend],
): KeyLayer {
  return { kind: 'keys', name: freeName(others, name), blend, ...plainSettings(others), fadeSeconds: 0, tracks }
}

export function newTakeLayer(name: string, spans: Span[], others: readonly Layer[] = []): TakeLayer {
  const settings = { ...plainSettings(others), fadeSeconds: TAKE_FADE_SECONDS, isPunched: false }
  return { kind: 'take', name, blend: 'replace', ...settings, spans }
}

export const layerFields = {
  blend: choiceField(['replace', 'add']),
  weight: numberField(0, 1),
  fadeSeconds: numberField(0, 10, 'seconds'),
}

const settingsShape = {
  lapOf: z.string().nullable().default(null),
  weight: layerFields.weight.default(1),
  isMuted: flagField.default(false),
  isSolo: flagField.default(false),
  mask: z.array(z.string()).default([]),
}

export const layerSchema: z.ZodType<Layer> = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('keys'),
    name: z.string().default(KEY_LAYER_NAMES.replace),
    blend: layerFields.blend,
    ...settingsShape,
    fadeSeconds: layerFields.fadeSeconds.default(0),
    tracks: z.array(keyTrackSchema),
  }),
  z.strictObject({
    kind: z.literal('take'),
    name: z.string(),
    blend: layerFields.blend.default('replace'),
    ...settingsShape,
    fadeSeconds: layerFields.fadeSeconds.default(TAKE_FADE_SECONDS),
    isPunched: flagField.default(false),
    spans: z.array(spanSchema),
  }),
])
