// What every command is written in terms of.
import { Immer } from 'immer'
import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { actorOf, currentClipOf, emptyPart, partOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { clipWithCycle } from '../evaluate/cycles.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'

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

/** As `editPart`, for fields that are replaced whole. */
export function withPartFields(document: ProjectDocument, actor: Actor, fields: Partial<Part>): ProjectDocument {
  return editPart(document, actor, (part) => void Object.assign(part, fields))
}

export function currentPartOf(document: ProjectDocument, actor: Actor): Part {
  return partOf(currentClipOf(document), actor)
}

/** One actor of the current clip at a time. `control` is one that must be ready, which a joint is not unless named. */
export function evaluatedAt(
  document: ProjectDocument,
  actor: Actor,
  time: number,
  assets: Assets,
  { showsUnkeyed = false, control = 'root' } = {},
): ActorEvaluator {
  const scene = new SceneEvaluator(document, currentClipOf(document), assets)
  for (const { controls } of scene.actors) controls.showUnkeyed(showsUnkeyed)
  scene.actorNamed(actor.name).control(control)
  scene.evaluateWithControls(time)
  return scene.actorNamed(actor.name)
}

export function editActor(document: ProjectDocument, { name }: Actor, change: (actor: Actor) => void): ProjectDocument {
  return edit(document, (draft) => change(actorOf(draft, name)))
}

/** Refuses a document in which, at any time of any clip, something is fastened to what it moves itself. */
export function refusingCycles(document: ProjectDocument, assets: Assets): ProjectDocument {
  const clip = clipWithCycle(document, assets)
  if (!clip) return document
  throw new Error(`That would make a cycle in the clip "${clip.name}": something would follow what it moves itself.`)
}
