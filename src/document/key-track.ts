// The keys of one channel of one control, and their stored shape.
import { z } from 'zod'
import { type Key, TWEENS } from '../curves/keys.ts'
import { CHANNEL_NAMES, type ChannelName } from '../rig/controls.ts'
import { numbersField, secondsField } from './fields.ts'

/** Values are in actor space, but for a joint's, which are local, and a shoulder's, which are in the chest's axes. */
export interface KeyTrack {
  control: string
  channel: ChannelName
  /** At least one, in order of time. */
  keys: Key[]
  /** It has no effect before this time, at which its chain was switched or its prop put down. */
  start?: number
  /** On a correction that has gone stale: samples of the motion that it was right for. */
  wasOver?: { time: number; value: number[] }[]
}

const key = z.strictObject({
  time: secondsField,
  value: numbersField,
  tween: z.enum(TWEENS),
  slope: numbersField.optional(),
  isFree: z.boolean().optional(),
})

export const keyTrackSchema: z.ZodType<KeyTrack> = z.strictObject({
  control: z.string(),
  channel: z.enum(CHANNEL_NAMES),
  keys: z.array(key).min(1),
  start: secondsField.optional(),
  wasOver: z.array(z.strictObject({ time: secondsField, value: numbersField })).optional(),
})
