import { z } from 'zod'
import { choiceField, flagField, numberField, parseOrExplain, secondsField, textField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'

export const EXPORT_CONTENTS = ['character', 'animation', 'scene'] as const

export interface ExportOptions {
  /** How often a clip is sampled. 60 by default. */
  fps?: number
  /** How far, in metres, dropping keys may move any point of the skin. 0.001 by default. */
  tolerance?: number
  /** Whose file it is. The first actor's by default. */
  actor?: string
  /** By name. All of them by default, or the current one in a format that holds only one. */
  clips?: string[]
  /** The time, in seconds, that becomes the start of each clip. */
  from?: number
  /** The time at which each clip ends, if it lasts that long. */
  to?: number
  /** Whether travel across the ground is taken out. */
  inPlace?: boolean
  /** An actor with its meshes, which is the default; its skeleton alone; or every actor, prop and camera. */
  contents?: (typeof EXPORT_CONTENTS)[number]
}

const optionsSchema = z
  .strictObject({
    fps: numberField(1, LIMITS.framesPerSecond, 'frames a second').default(60),
    tolerance: numberField(0, 1, 'metres').default(0.001),
    actor: textField.optional(),
    clips: z.array(textField, { error: 'must be a list of names' }).min(1, { error: 'must name a clip' }).optional(),
    from: secondsField.default(0),
    to: secondsField.optional(),
    inPlace: flagField.default(false),
    contents: choiceField(EXPORT_CONTENTS).default('character'),
  })
  .refine(({ from, to = Infinity }) => from < to, { path: ['to'], error: 'must be later than "from"' })

export type CheckedOptions = z.output<typeof optionsSchema>

export const checkOptions = (options: unknown): CheckedOptions =>
  parseOrExplain(z.object({ options: optionsSchema }), { options }, 'Export').options
