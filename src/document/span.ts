// One control's share of a take, and its stored shape.
import { z } from 'zod'
import type { CleanUp } from '../curves/clean-up.ts'
import { END_KINDS, type SampleEnds } from '../curves/twitch.ts'
import { CHANNEL_NAMES, type ChannelName } from '../rig/controls.ts'
import type { AssetId } from './document.ts'
import { choiceField, flagField, numberField, secondsField } from './fields.ts'

/** One control, from grab to release. */
export interface Span extends SampleEnds {
  control: string
  start: number
  end: number
  /** Seconds since `start`, for each sample. */
  times: AssetId
  /** In the same spaces as keys. `raw` is what the tracker gave. `played` is that cleaned up, or else what the performer saw. */
  tracks: { channel: ChannelName; played: AssetId; raw: AssetId }[]
  /** Stretches of clip time in which tracking was lost, and which are bridged. */
  gaps: { from: number; to: number }[]
  /** It has no effect outside its own time: it neither eases in nor holds afterwards. */
  isCut: boolean
  /** How `played` was made from `raw`, if it was. */
  cleanUp?: CleanUp
}

export const CLEAN_UP_LIMITS = { strength: 4, softenSeconds: 0.25, twitchSeconds: 0.3 } as const

export const cleanUpSchema = z.strictObject({
  strength: numberField(0, CLEAN_UP_LIMITS.strength),
  softenSeconds: numberField(0, CLEAN_UP_LIMITS.softenSeconds, 'seconds'),
  twitchSeconds: numberField(0, CLEAN_UP_LIMITS.twitchSeconds, 'seconds'),
  curvesGaps: flagField,
}) satisfies z.ZodType<CleanUp>

export const endFields = {
  startsWith: choiceField(END_KINDS).default('grab'),
  endsWith: choiceField(END_KINDS).default('release'),
}

/** Of samples that were worked out, and not performed. */
export const CUT_ENDS: SampleEnds = { startsWith: 'cut', endsWith: 'cut' }

export const spanSchema: z.ZodType<Span> = z.strictObject({
  control: z.string(),
  start: secondsField,
  end: secondsField,
  times: z.string(),
  tracks: z.array(z.strictObject({ channel: z.enum(CHANNEL_NAMES), played: z.string(), raw: z.string() })),
  gaps: z.array(z.strictObject({ from: secondsField, to: secondsField })),
  isCut: z.boolean(),
  ...endFields,
  cleanUp: cleanUpSchema.optional(),
})
