// One control's share of a take, and its stored shape.
import { z } from 'zod'
import { CHANNEL_NAMES, type ChannelName } from '../rig/controls.ts'
import type { AssetId } from './document.ts'
import { secondsField } from './fields.ts'

/** One control, from grab to release. */
export interface Span {
  control: string
  start: number
  end: number
  /** Seconds since `start`, for each sample. */
  times: AssetId
  /** In the same spaces as keys. `played` is what the performer saw, and `raw` what the tracker gave before it was steadied. */
  tracks: { channel: ChannelName; played: AssetId; raw: AssetId }[]
  /** Stretches of clip time in which tracking was lost, and which are bridged. */
  gaps: { from: number; to: number }[]
  /** It has no effect outside its own time: it neither eases in nor holds afterwards. */
  isCut: boolean
}

export const spanSchema: z.ZodType<Span> = z.strictObject({
  control: z.string(),
  start: secondsField,
  end: secondsField,
  times: z.string(),
  tracks: z.array(z.strictObject({ channel: z.enum(CHANNEL_NAMES), played: z.string(), raw: z.string() })),
  gaps: z.array(z.strictObject({ from: secondsField, to: secondsField })),
  isCut: z.boolean(),
})
