// The layers of a part, and their stored shape.
import { z } from 'zod'
import { type KeyTrack, keyTrackSchema } from './key-track.ts'
import { type Span, spanSchema } from './span.ts'

export type Layer = KeyLayer | TakeLayer

export interface KeyLayer {
  kind: 'keys'
  /** Whether its keys are values, or offsets from what lies below. */
  blend: 'replace' | 'add'
  tracks: KeyTrack[]
}

export interface TakeLayer {
  kind: 'take'
  name: string
  spans: Span[]
}

export const layerSchema: z.ZodType<Layer> = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('keys'), blend: z.enum(['replace', 'add']), tracks: z.array(keyTrackSchema) }),
  z.strictObject({ kind: z.literal('take'), name: z.string(), spans: z.array(spanSchema) }),
])
