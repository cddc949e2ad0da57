// What is said on `link/studio`. Each state of a shared project has a random mark, and the server's list of marks is
// the one order of changes. Two lists tell which side is ahead, or that both have changed.
import { z } from 'zod'
import type { ProjectDocument } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { CHANNEL_NAMES, CHANNEL_WIDTHS } from '../rig/controls.ts'
import { idSchema } from './parcels.ts'
import { type Patch, patchSchema } from './patch.ts'

/** How many of the latest are remembered. */
export const MOST_MARKS = 500
export const MOST_HELD = 256

export const marksSchema = z.array(idSchema).min(1).max(MOST_MARKS)
const path = z.string().max(1024)
const name = z.string().max(1024)
const number = z.number().min(-1e9).max(1e9)
const place = z.strictObject({
  position: z.tuple([number, number, number]),
  rotation: z.tuple([number, number, number, number]),
})

const hold = z
  .strictObject({
    actor: name,
    control: name,
    channel: z.enum(CHANNEL_NAMES),
    values: z.array(number),
    /** The values are added to what the layers do. */
    rides: z.boolean(),
  })
  .refine(({ channel, values }) => values.length === CHANNEL_WIDTHS[channel])

const presenceSchema = z.strictObject({
  /** Null while it is led by another's. */
  clock: z
    .strictObject({ clip: name, time: z.number().min(0).max(LIMITS.clipSeconds), isRunning: z.boolean() })
    .nullable(),
  held: z.array(hold).max(MOST_HELD),
  /** In scene space. `metre` is how long one of the performer's is there. */
  body: z.strictObject({ head: place, hands: z.array(place).max(2), metre: number }).nullable(),
})

/** What a device shows in one frame. It is passed on, and never kept. */
export type Presence = z.infer<typeof presenceSchema>

const deviceSchema = z.strictObject({ place: z.enum(['Headset', 'Desktop']), isRecording: z.boolean() })

export type Device = z.infer<typeof deviceSchema> & {
  id: number
  /** Of the project that it is in. */
  path: string | null
}

/** `visit` comes back in the answer, which tells it from what was on its way already. */
export const deviceMessageSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('device'), device: deviceSchema }),
  z.strictObject({ type: z.literal('presence'), presence: presenceSchema }),
  z.strictObject({ type: z.literal('fetch'), visit: idSchema, path }),
  z.strictObject({ type: z.literal('join'), visit: idSchema, path, known: z.array(name) }),
  /** A new project takes a free name. One that is not new is joined, if another device has brought it back first. */
  z.strictObject({
    type: z.literal('start'),
    visit: idSchema,
    path,
    isNew: z.boolean(),
    marks: marksSchema,
    document: z.unknown(),
  }),
  /** It is ignored unless `base` is the latest mark. It has several marks when it brings back what a server lost. */
  z.strictObject({ type: z.literal('step'), base: idSchema, marks: marksSchema, patch: patchSchema.nullable() }),
  z.strictObject({ type: z.literal('save') }),
])

export type DeviceMessage = z.infer<typeof deviceMessageSchema>

export interface DiskState {
  path: string
  /** The mark of what the file holds. Null while there is no file. */
  savedMark: string | null
  /** Why the last write failed. */
  problem: string | null
}

export type ServerMessage =
  /** The others that are connected. */
  | { type: 'devices'; devices: Device[] }
  | { type: 'presence'; id: number; presence: Presence }
  | { type: 'project'; visit: string; marks: string[]; document: ProjectDocument; disk: DiskState }
  /** With no problem, there is no such file. */
  | { type: 'absent'; visit: string; problem: string | null }
  | { type: 'step'; marks: string[]; patch: Patch | null }
  | { type: 'accepted' }
  | { type: 'refused'; problem: string }
  | { type: 'disk'; disk: DiskState }
