// What every command is written in terms of.
import { Immer } from 'immer'
import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { currentClipOf, emptyPart, partOf } from '../document/queries.ts'
import { ActorEvaluator } from '../evaluate/actor-evaluator.ts'

export interface CommandDefinition<Schema extends z.ZodType = z.ZodType> {
  /** Its fields, apart from `do`. */
  fields: Schema
  apply(document: ProjectDocument, command: z.output<Schema>, assets: Assets): ProjectDocument
}

export function defineCommand<Schema extends z.ZodType>(
  fields: Schema,
  apply: CommandDefinition<Schema>['apply'],
): CommandDefinition<Schema> {
  return { fields, apply }
}

// Keys are read on every frame, and frozen arrays of numbers are several times slower to read.
const immer = new Immer({ autoFreeze: false })

/** A new document with the changes that are made to the draft. It is the same document if there are none. */
export function edit(document: ProjectDocument, change: (draft: ProjectDocument) => void): ProjectDocument {
  return immer.produce(document, change)
}

/** Changes what an actor does in the current clip. */
export function editPart(document: ProjectDocument, actor: Actor, change: (part: Part) => void): ProjectDocument {
  return edit(document, (draft) => {
    const { parts } = currentClipOf(draft)
    if (!parts.some((part) => part.actor === actor.name)) parts.push(emptyPart(actor.name))
    change(partOf(currentClipOf(draft), actor))
  })
}

export function currentPartOf(document: ProjectDocument, actor: Actor): Part {
  return partOf(currentClipOf(document), actor)
}

/** The actor as the current clip shows it at a time. */
export function evaluatedAt(
  document: ProjectDocument,
  actor: Actor,
  time: number,
  assets: Assets,
  showsUnkeyed = false,
): ActorEvaluator {
  const evaluator = new ActorEvaluator(actor, currentPartOf(document, actor), assets)
  evaluator.showUnkeyed(showsUnkeyed)
  evaluator.evaluateWithControls(time)
  return evaluator
}
