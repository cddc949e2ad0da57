// The shape of a stored document of the current version.

import { z } from 'zod'
import { LOCAL_SIZE } from '../math/affine.ts'
import { CHAIN_MODES, CHANNEL_NAMES, type ModeKind } from '../rig/controls.ts'
import { baseEditSchema } from './base-edit.ts'
import { NODE_KINDS, type Part, PROP_SHAPES, type ProjectDocument } from './document.ts'
import {
  fovField,
  numberField,
  numbersField,
  positionField,
  rotationField,
  secondsField,
  sizeField,
  soundStartField,
  vectorField,
} from './fields.ts'
import { layerSchema } from './layer.ts'
import { motionLayerField } from './motion-layer.ts'
import { rigSchema } from './rig-schema.ts'
import { storedAnimationSchema } from './stored-animation.ts'

export const LONGEST_EASE_SECONDS = 10

const name = z.string()
const index = z.int().min(0)
const channel = z.enum(CHANNEL_NAMES)
const time = secondsField

const builtNode = z.strictObject({
  id: index,
  name,
  parent: index.nullable(),
  local: numbersField.length(LOCAL_SIZE),
  kind: z.enum(NODE_KINDS),
  shape: z.union([z.enum(['own', 'none']), z.strictObject({ model: name, node: index, picture: name.nullable() })]),
  weights: z.array(name),
})

const anchorFields = {
  control: name,
  object: z.strictObject({ actor: name, joint: index.nullable() }).nullable(),
  position: vectorField,
  rotation: rotationField.nullable(),
}

const actor = z.strictObject({
  name,
  prop: z
    .discriminatedUnion('shape', [
      z.strictObject({ shape: z.enum(PROP_SHAPES), size: sizeField }),
      z.strictObject({ shape: z.literal('camera'), fovDegrees: fovField }),
    ])
    .nullable(),
  isGround: z.boolean(),
  model: name,
  build: z.array(builtNode).nullable().default(null),
  fileToScene: z.strictObject({
    position: vectorField,
    rotation: rotationField,
    scale: z.number().positive(),
  }),
  home: positionField,
  rig: rigSchema,
  follows: z.array(z.strictObject(anchorFields)),
  warnings: z.array(z.string()),
})

const modeTrack = <Kind extends ModeKind>(kind: Kind) =>
  z.strictObject({
    chain: name,
    kind: z.literal(kind),
    switches: z.array(z.strictObject({ time, mode: z.enum(CHAIN_MODES[kind]) })),
  })

const ease = numberField(0, LONGEST_EASE_SECONDS, 'seconds').optional()
const pin = z.strictObject({
  ...anchorFields,
  from: time,
  to: time,
  easeIn: ease,
  easeOut: ease,
  isLock: z.boolean().optional(),
  wasOver: z
    .array(
      z.strictObject({
        share: z.number().min(0).max(1),
        position: anchorFields.position,
        rotation: anchorFields.rotation.unwrap(),
        shortfall: z.number(),
      }),
    )
    .optional(),
  velocity: vectorField.optional(),
})

export const partSchema: z.ZodType<Part> = z.strictObject({
  actor: name,
  baseAnimation: z.union([index, storedAnimationSchema]).nullable(),
  baseEdits: z.array(baseEditSchema).optional(),
  layers: z.array(layerSchema),
  modes: z.array(z.discriminatedUnion('kind', [modeTrack('bend'), modeTrack('solve')])),
  pins: z.array(pin),
  links: z.array(z.strictObject({ time, layer: motionLayerField })),
  unkeyed: z.array(z.strictObject({ control: name, channel, stored: numbersField })),
})

const sound = z.strictObject({ name, file: name, start: soundStartField })

export const documentSchema: z.ZodType<ProjectDocument> = z.strictObject({
  name,
  actors: z.array(actor).min(1),
  clips: z
    .array(
      z.strictObject({
        name,
        parts: z.array(partSchema),
        leastSeconds: time.optional(),
        loopBlendSeconds: time.positive().optional(),
        sound: sound.optional(),
      }),
    )
    .min(1),
  currentClip: name,
})
