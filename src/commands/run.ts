import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { parseOrExplain } from '../document/fields.ts'
import { findNamed } from '../document/names.ts'
import type { Measured } from '../math/work.ts'
import { finished } from '../math/work.ts'
import * as COMMANDS from './all.ts'
import { withLoopKept } from './clip-edits/keep-loop.ts'
import { withStaleMarked } from './clip-edits/stale-corrections.ts'
import type { CommandDefinition } from './context.ts'
import { withStaleLocksMarked } from './foot-lock/stale-locks.ts'
import { withStaleGroundMarked } from './ground/stale-ground.ts'
import type { LongCommandDefinition } from './long-command.ts'

type Commands = typeof COMMANDS
type FieldsOf<Name extends keyof Commands> = z.input<Commands[Name]['fields']>

export type Command = {
  [Name in keyof Commands]: FieldsOf<Name> extends Record<string, never> ? { do: Name } : { do: Name } & FieldsOf<Name>
}[keyof Commands]

const DEFINITIONS = Object.entries<CommandDefinition & Partial<LongCommandDefinition>>(COMMANDS).map(
  ([name, definition]) => ({ name, ...definition }),
)

/** The document after all of the commands. The first bad one throws, and the document given is never touched. */
export function runCommands(document: ProjectDocument, commands: readonly Command[], assets: Assets): ProjectDocument {
  if (!Array.isArray(commands))
    throw new Error('Commands come in a list, such as [{ "do": "newClip", "name": "Walk" }].')
  let result = document
  for (const [index, command] of commands.entries()) {
    try {
      result = finished(runningCommand(result, command, assets))
    } catch (cause) {
      throw commands.length > 1 ? new Error(`Command ${index + 1}: ${(cause as Error).message}`, { cause }) : cause
    }
  }
  return result
}

/** One command, which pauses as it goes if it is a long one. */
export function* runningCommand(
  document: ProjectDocument,
  command: Command,
  assets: Assets,
): Measured<ProjectDocument> {
  if (typeof command?.do !== 'string') throw new Error('A command is an object with its name in "do".')
  const { do: name, ...given } = command
  const { fields, apply, work } = findNamed(DEFINITIONS, name, 'command')
  const parsed = parseOrExplain(fields, given, name)
  const changed = work ? yield* work(document, parsed, assets) : apply(document, parsed, assets)
  const time = 'time' in given ? given.time : undefined
  // An edit at a time is made against the pose that is shown, corrections and all.
  const marked = time === undefined ? withStaleMarked(document, changed, assets) : changed
  const locked = withStaleLocksMarked(document, withLoopKept(document, marked, assets, time), assets, time)
  return withStaleGroundMarked(document, locked, assets, { time, isMirror: name === 'mirrorClip' })
}
