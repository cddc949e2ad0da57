// What has been done to the imported animation under a part. The file keeps the animation itself, unchanged.
import { z } from 'zod'
import type { Vec3 } from '../math/types.ts'
import { positionField, secondsField } from './fields.ts'

/** The stretch between two times, played in `seconds`. It runs backwards where `from` is the later. */
export interface Retiming {
  from: number
  to: number
  seconds: number
}

export type BaseEdit =
  | ({ kind: 'time' } & Retiming)
  | { kind: 'mirror' }
  /** Its ends, `seconds` apart, are drawn together, but for the way that it travels in the actor's space. */
  | { kind: 'loop'; seconds: number; blendSeconds: number; travel: Vec3 }

const length = secondsField.positive()

export const baseEditSchema: z.ZodType<BaseEdit> = z.discriminatedUnion('kind', [
  z
    .strictObject({ kind: z.literal('time'), from: secondsField, to: secondsField, seconds: length })
    .refine(({ from, to }) => from !== to),
  z.strictObject({ kind: z.literal('mirror') }),
  z.strictObject({ kind: z.literal('loop'), seconds: length, blendSeconds: length, travel: positionField }),
])

export function editedSeconds(fileSeconds: number, edits: readonly BaseEdit[] = []): number {
  return edits.findLast((edit) => 'seconds' in edit)?.seconds ?? fileSeconds
}

/** Where a time of before has gone. */
export const retimed = ({ from, to, seconds }: Retiming, time: number): number =>
  ((time - from) / (to - from)) * seconds

/** Where a time of afterwards came from. */
export const sourceTime = ({ from, to, seconds }: Retiming, time: number): number =>
  from + (time / seconds) * (to - from)
