// A command that looks at every frame of a clip. A script waits for it, and the page runs it between frames.
import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import type { Measured } from '../math/work.ts'
import { finished } from '../math/work.ts'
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
