// The document as it is stored, in a project file or in the browser: its version, its migrations and its shape.
import { z } from 'zod'
import { TWEENS } from '../curves/keys.ts'
import { BEND_MODES, CHANNEL_NAMES } from '../rig/controls.ts'
import type { ProjectDocument } from './document.ts'
import { parseOrExplain, positionField, rotationField, secondsField } from './fields.ts'

/** The first takes a document from version 1 to version 2, and so on. A released one is never changed. */
const MIGRATIONS: readonly ((document: unknown) => unknown)[] = []
const VERSION = MIGRATIONS.length + 1
const FORMAT = 'bunraku'

export interface SavedDocument {
  format: typeof FORMAT
  version: number
  document: ProjectDocument
}

const name = z.string()
const index = z.int().min(0)
const numbers = z.array(z.number())
const channel = z.enum(CHANNEL_NAMES)
const time = secondsField

const chain = z.strictObject({
  name,
  type: z.enum(['arm', 'leg']),
  side: z.enum(['left', 'right']),
  joints: z.tuple([index, index, index]),
  clavicle: index.nullable(),
})

const actor = z.strictObject({
  name,
  model: name,
  fileToScene: z.strictObject({
    position: z.tuple([z.number(), z.number(), z.number()]),
    rotation: rotationField,
    scale: z.number().positive(),
  }),
  home: positionField,
  rig: z.strictObject({
    body: z.enum(['biped', 'quadruped', 'other']),
    hips: index.nullable(),
    head: index.nullable(),
    chains: z.array(chain),
  }),
  warnings: z.array(z.string()),
})

const key = z.strictObject({ time, value: numbers, tween: z.enum(TWEENS), slope: numbers.optional() })

const span = z.strictObject({
  control: name,
  start: time,
  end: time,
  times: name,
  tracks: z.array(z.strictObject({ channel, played: name, raw: name })),
  gaps: z.array(z.strictObject({ from: time, to: time })),
})

const layer = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('keys'),
    blend: z.enum(['replace', 'add']),
    tracks: z.array(z.strictObject({ control: name, channel, keys: z.array(key).min(1) })),
  }),
  z.strictObject({ kind: z.literal('take'), name, spans: z.array(span) }),
])

const part = z.strictObject({
  actor: name,
  baseAnimation: index.nullable(),
  layers: z.array(layer),
  bendSwitches: z.array(
    z.strictObject({ chain: name, switches: z.array(z.strictObject({ time, mode: z.enum(BEND_MODES) })) }),
  ),
  unkeyed: z.array(z.strictObject({ control: name, channel, valueInActor: numbers })),
})

const documentSchema: z.ZodType<ProjectDocument> = z.strictObject({
  name,
  actors: z.array(actor).min(1),
  clips: z.array(z.strictObject({ name, parts: z.array(part) })).min(1),
  currentClip: name,
})

const envelope = z.object({ format: z.literal(FORMAT), version: z.int().min(1), document: z.unknown() })

export function toSaved(document: ProjectDocument): SavedDocument {
  return { format: FORMAT, version: VERSION, document }
}

/** Brings a stored document of any earlier version up to this one, and checks its shape. */
export function fromSaved(saved: unknown, title: string): ProjectDocument {
  const { version, document } = parseOrExplain(envelope, saved, `${title} is not a Bunraku project`)
  if (version > VERSION) {
    throw new Error(`${title} was saved by a newer Bunraku (format ${version}; this one reads up to ${VERSION}).`)
  }
  const migrated = MIGRATIONS.slice(version - 1).reduce((earlier, migrate) => migrate(earlier), document)
  return parseOrExplain(documentSchema, migrated, `${title} is damaged`)
}
