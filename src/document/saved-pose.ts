// One actor's pose at one moment, to be put on it again or on another. Places and turns are in the actor's space.
import { z } from 'zod'
import { CHANNEL_NAMES, CHANNEL_WIDTHS } from '../rig/controls.ts'
import { FINGER_NAMES, SIDES } from '../rig/rig.ts'
import {
  choiceField,
  flagField,
  isRotationAt,
  newNameField,
  numberField,
  positionField,
  rotationField,
  textField,
  versionField,
} from './fields.ts'

const stored = numberField(-1e12, 1e12)

const value = z
  .strictObject({
    control: textField,
    channel: choiceField(CHANNEL_NAMES),
    /** As a key would store it. */
    stored: z.array(stored),
    /** Whether something put it there. Otherwise it only went along with the skeleton. */
    isSet: flagField,
  })
  .refine(
    ({ channel, stored }) =>
      stored.length === CHANNEL_WIDTHS[channel] && (channel !== 'rotation' || isRotationAt(stored, 0)),
    { error: 'has numbers that do not suit its channel' },
  )

const limb = z.strictObject({
  chain: textField,
  /** Whether IK posed it. */
  isSet: flagField,
  /** The joint that it hangs from. */
  trunk: z.strictObject({ position: positionField, turn: rotationField }),
  /** From its first joint to its end, in its own lengths. */
  reach: positionField,
  /** How far its end is above where it rests, in its own lengths. */
  lift: stored,
  /** The way that its elbow or knee points. */
  bend: positionField,
  /** A foot's is from rest. A hand's is from pointing along X with its back toward Y, however it rests. */
  turn: rotationField,
  /** Each joint's own turn, in those axes of the hand. */
  fingers: z.array(z.strictObject({ name: choiceField(FINGER_NAMES), turns: z.array(rotationField) })),
})

/** A line of the thumbnail: points from 0 to 1, across and down. */
const stroke = z.strictObject({
  side: choiceField(SIDES),
  points: z.array(z.tuple([numberField(0, 1), numberField(0, 1)])),
})

export const savedPoseField = z.strictObject({
  version: versionField.default(1),
  name: newNameField,
  /** Tells whose `values` they are. Any other skeleton is posed from `trunk` and `limbs`. */
  body: textField,
  /** A joint or a morph that is not here is at rest. */
  values: z.array(value),
  /** Turns from rest, and how far the hips are from rest, in leg lengths. */
  trunk: z.strictObject({ shift: positionField, hips: rotationField, chest: rotationField, head: rotationField }),
  limbs: z.array(limb),
  sketch: z.array(stroke),
})

export type SavedPose = z.output<typeof savedPoseField>
export type PoseValue = z.output<typeof value>
export type PoseLimb = z.output<typeof limb>
export type Stroke = z.output<typeof stroke>
