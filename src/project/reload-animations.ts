// A clip rests on a model's own animation by its place in the file, which a newer file may change.
import { edit } from '../commands/context.ts'
import { sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { emptyPart } from '../document/queries.ts'
import { fileAnimationOf, type StoredAnimation, storeAnimation } from '../document/stored-animation.ts'
import type { ImportedAnimation, Model } from '../rig/model.ts'

const STORED_FPS = 60

const partsOf = ({ clips }: ProjectDocument, actorName: string): Part[] =>
  clips.flatMap(({ parts }) => parts).filter(({ actor }) => actor === actorName)

const placeIn = ({ animations }: Model, name: string): number => animations.findIndex((each) => each.name === name)

/** The names of the animations that a clip rests on and the new file lacks. */
export function animationsLost(document: ProjectDocument, actor: Actor, newFile: Model, assets: Assets): string[] {
  const used = partsOf(document, actor.name).map(fileAnimationOf)
  const { animations } = assets.modelOf(actor)
  return animations.flatMap(({ name }, index) => (used.includes(index) && placeIn(newFile, name) < 0 ? name : []))
}

/** Copies some of the file's animations into the project, so that they outlive the file. */
export function withAnimationsStored(
  document: ProjectDocument,
  actor: Actor,
  names: readonly string[],
  assets: Assets,
): ProjectDocument {
  const stored = assets
    .modelOf(actor)
    .animations.map((each) => (names.includes(each.name) ? sampled(each, assets) : null))
  return edit(document, (draft) => {
    for (const part of partsOf(draft, actor.name))
      part.baseAnimation = stored[fileAnimationOf(part) ?? -1] ?? part.baseAnimation
  })
}

/** Finds each animation's new place by its name. One that is new becomes a clip. */
export function followAnimations(draft: ProjectDocument, actorName: string, oldFile: Model, newFile: Model): void {
  for (const part of partsOf(draft, actorName)) {
    const index = fileAnimationOf(part)
    if (index !== null) part.baseAnimation = placeIn(newFile, oldFile.animations[index].name)
  }
  for (const [index, { name }] of newFile.animations.entries())
    if (placeIn(oldFile, name) < 0)
      draft.clips.push({ name: freeName(draft.clips, name), parts: [emptyPart(actorName, index)] })
}

function sampled({ duration, tracks }: ImportedAnimation, assets: Assets): StoredAnimation {
  const length = Math.ceil(duration * STORED_FPS) + 1
  const times = Float32Array.from({ length }, (_, frame) => Math.min(frame / STORED_FPS, duration))
  const frames = tracks.map((track) => {
    const values = new Float32Array(length * track.width)
    for (const [frame, time] of times.entries()) sampleTrack(track, time, values, frame * track.width)
    return { ...track, values }
  })
  return storeAnimation(times, frames, assets)
}
