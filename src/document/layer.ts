// The layers of a part, and their stored shape.
import { z } from 'zod'
import { choiceField, flagField, numberField } from './fields.ts'
import { type KeyTrack, keyTrackSchema } from './key-track.ts'
import { freeName } from './names.ts'
import { type Span, spanSchema } from './span.ts'

export type Layer = KeyLayer | TakeLayer

const LAYER_ROLES = ['lock', 'ground', 'pushes', 'loop', 'trim', 'reverse'] as const
export type LayerRole = (typeof LAYER_ROLES)[number]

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
  /** What made it, and looks after it. The animator's own layers have none. */
  role?: LayerRole
  tracks: KeyTrack[]
}

export interface TakeLayer extends LayerSettings {
  kind: 'take'
  role?: undefined
  spans: Span[]
  /** Its fades lie inside its spans, so that it changes nothing outside them. */
  isPunched: boolean
}

export const TAKE_FADE_SECONDS = 0.25
const KEY_LAYER_NAMES = { replace: 'Keys', add: 'Offsets' }
const ROLE_NAMES = {
  lock: 'Foot lock',
  ground: 'Ground',
  pushes: 'Pushes',
  loop: 'Loop',
  trim: 'Trim',
  reverse: 'Reverse',
}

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

export function newRoleLayer(others: readonly Layer[], role: LayerRole, tracks: KeyTrack[]): KeyLayer {
  return { ...newKeyLayer(others, 'add', tracks, ROLE_NAMES[role]), role }
}

/** Such a layer is worked out from the motion under it, so the animator's own keys never go to it. */
export const isCorrection = ({ role }: Layer): boolean => role !== undefined && role !== 'pushes'

/** The place above all but the layers of the loop, the locks and the ground, which correct everything else. */
export const topPlaceIn = (layers: readonly Layer[]): number =>
  layers.findLastIndex(({ role }) => role !== 'loop' && role !== 'lock' && role !== 'ground') + 1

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
    role: z.enum(LAYER_ROLES).optional(),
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
