// The kinds of value that commands and saved documents are made of, and how a wrong one is explained.
import { z } from 'zod'
import { BEND_CONSTRAINTS } from '../rig/rig.ts'
import { LIMITS } from './limits.ts'

export function numberField(low: number, high: number, unit = ''): z.ZodNumber {
  const error = `must be a number from ${low} to ${high} ${unit}`.trimEnd()
  return z.number({ error }).min(low, { error }).max(high, { error })
}

/** A parsed list may hold its numbers in boxes. V8 then boxes those of every vector that meets it in the same code. */
const unboxed = <List extends number[]>(list: List): List => Array.from(new Float64Array(list)) as List

export const numbersField = z.array(z.number()).overwrite(unboxed)
export const vectorField = z.tuple([z.number(), z.number(), z.number()]).overwrite(unboxed)
export const secondsField = numberField(0, LIMITS.clipSeconds, 'seconds')
export const soundStartField = numberField(-LIMITS.clipSeconds, LIMITS.clipSeconds, 'seconds')
export const degreesField = numberField(-LIMITS.degrees, LIMITS.degrees, 'degrees')
export const fovField = numberField(1, 150, 'degrees')
const metres = numberField(-LIMITS.metres, LIMITS.metres, 'metres')
export const positionField = z
  .tuple([metres, metres, metres], { error: 'must be three numbers: [x, y, z]' })
  .overwrite(unboxed)

const component = z.number({ error: 'must be a finite number' })
export const rotationField = z
  .tuple([component, component, component, component], { error: 'must be a quaternion: [x, y, z, w]' })
  .refine((rotation) => isRotationAt(rotation, 0), {
    error: 'must be a quaternion of about unit length; no turn is [0, 0, 0, 1]',
  })
  .overwrite(unboxed)

/** Whether four numbers can be scaled to a unit quaternion. */
export function isRotationAt(numbers: ArrayLike<number>, at: number): boolean {
  const squaredLength = numbers[at] ** 2 + numbers[at + 1] ** 2 + numbers[at + 2] ** 2 + numbers[at + 3] ** 2
  return squaredLength > 1e-12 && squaredLength < 1e12
}

/** Whether every number is within `limit` of zero. A missing one is not. */
export function areWithin(numbers: ArrayLike<number>, limit: number): boolean {
  for (let i = 0; i < numbers.length; i++)
    if (!Number.isFinite(numbers[i]) || Math.abs(numbers[i]) > limit) return false
  return true
}

export const textField = z.string({ error: 'must be text' })
export const newNameField = textField
  .max(LIMITS.nameLength, { error: `must be at most ${LIMITS.nameLength} characters long` })
  .regex(/\S/, { error: 'must not be empty' })

export function choiceField<const Choices extends readonly string[]>(choices: Choices) {
  return z.enum(choices, { error: `must be one of ${choices.map((choice) => `"${choice}"`).join(', ')}` })
}

/** Of a pose or a motion layer, which are kept apart from any project. */
export const versionField = z.literal(1, { error: 'must be the number 1; a later version needs a newer Bunraku' })

export const flagField = z.boolean({ error: 'must be true or false' })

/** As `#rrggbb` in lower case, however it was typed. */
export const colourField = textField
  .trim()
  .regex(/^#?([\da-f]{3}){1,2}$/i, { error: 'must be a colour in hexadecimal, such as "#ff8800"' })
  .transform((text) => text.replace('#', '').toLowerCase())
  .transform((digits) => `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`)

const side = numberField(0.001, 1000, 'metres')
export const sizeField = z.tuple([side, side, side], { error: 'must be three numbers: [width, height, depth]' })

export const chainSettingFields = {
  bend: choiceField(BEND_CONSTRAINTS),
  ground: flagField,
  softness: numberField(0, 0.5),
  clavicleStrength: numberField(0, 2),
  endFollows: flagField,
  pullsBody: flagField,
}

const limitRange = {
  axis: positionField.refine((axis) => Math.hypot(...axis) > 1e-6, { error: 'must be a direction, not zero' }),
  minDegrees: numberField(-180, 180, 'degrees'),
  maxDegrees: numberField(-180, 180, 'degrees'),
}
export const limitFields = {
  hinge: { kind: z.literal('hinge'), ...limitRange },
  cone: { kind: z.literal('cone'), ...limitRange, swingDegrees: numberField(0, 180, 'degrees') },
}

const LONGEST_EXPLANATION = 200

/** Checks a value, and throws an error that names the first field that is wrong. */
export function parseOrExplain<Parsed>(schema: z.ZodType<Parsed>, value: unknown, subject: string): Parsed {
  const result = schema.safeParse(value, { error: plainMessage })
  if (result.success) return result.data
  const [{ path, message }] = result.error.issues
  const explanation = path.length > 0 ? `"${path.join('.')}" ${message}` : message
  throw new Error(`${subject}: ${explanation.slice(0, LONGEST_EXPLANATION)}.`)
}

function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.code === 'unrecognized_keys') return `there is no field "${issue.keys[0]}"`
  if (issue.code === 'invalid_type')
    return issue.input === undefined ? 'is missing' : `must be of type ${issue.expected}`
  return 'is not a value that is allowed here'
}
