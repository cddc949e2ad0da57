// The shape of a stored rig.
import { z } from 'zod'
import { BODIES, CHAIN_TYPES, CONTROLLER_SHAPES, FINGER_NAMES, type Rig, SIDES } from '../rig/rig.ts'
import { chainSettingFields, limitFields, numberField } from './fields.ts'

const index = z.int().min(0)

const chain = z.strictObject({
  name: z.string(),
  type: z.enum(CHAIN_TYPES),
  side: z.enum(SIDES),
  joints: z.array(index).min(2),
  clavicle: index.nullable(),
  carried: z.array(index).default([]),
  fingers: z.array(z.strictObject({ name: z.enum(FINGER_NAMES), joints: z.array(index).min(1) })).default([]),
  ...chainSettingFields,
})

const controller = z.strictObject({
  name: z.string(),
  control: z.string(),
  shape: z.enum(CONTROLLER_SHAPES),
  colour: z.string().regex(/^#[\da-f]{6}$/),
})

export const springFields = {
  stiffness: numberField(0, 1),
  damping: numberField(0, 1),
  gravity: numberField(0, 1),
  weight: numberField(0, 1),
}

export const rigSchema: z.ZodType<Rig> = z.strictObject({
  body: z.enum(BODIES),
  hips: index.nullable(),
  chest: index.nullable(),
  head: index.nullable(),
  chains: z.array(chain),
  pullingJoints: z.array(index),
  limits: z.array(
    z.discriminatedUnion('kind', [
      z.strictObject({ joint: index, ...limitFields.hinge }),
      z.strictObject({ joint: index, ...limitFields.cone }),
    ]),
  ),
  isFlat: z.boolean().default(false),
  controllers: z.array(controller).default([]),
  springs: z.array(z.strictObject({ joints: z.array(index).min(1), ...springFields })).default([]),
})
