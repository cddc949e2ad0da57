// A command that looks at every frame of a clip. A script waits for it, and the page runs it between frames.
import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { finished } from '../math/work.ts'
import type { Measured } from '../retarget/performance.ts'
import type { CommandDefinition } from './context.ts'

export interface LongCommandDefinition<Schema extends z.ZodType = z.ZodType> extends CommandDefinition<Schema> {
  work(document: ProjectDocument, command: z.output<Schema>, assets: Assets): Measured<ProjectDocument>
}

export function defineLongCommand<Schema extends z.ZodType>(
  fields: Schema,
  work: LongCommandDefinition<Schema>['work'],
): LongCommandDefinition<Schema> {
  return { fields, work, apply: (...given) => finished(work(...given)) }
}

/** Some work, as the part of a greater one that lies between two shares of it. */
export function* between<Result>(from: number, to: number, work: Generator<unknown, Result, void>): Measured<Result> {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
    yield from + (to - from) * (typeof step.value === 'number' ? step.value : 0)
  }
}
