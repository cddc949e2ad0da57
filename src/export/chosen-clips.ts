import { type Clip, PLACEHOLDER_CLIP } from '../document/document.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, isProp, partOf } from '../document/queries.ts'
import type { ExportJob } from './job.ts'

/** The clips that were named, or else all that are the actor's. A format that holds one clip gets exactly one. */
export function chosenClips({ document, actor, options }: ExportJob): Clip[] {
  const { clips } = document
  if (options.clips) return [...new Set(options.clips)].map((name) => findNamed(clips, name, 'clip'))
  return clips.filter((clip) => {
    const isOnlyForOthers =
      options.contents !== 'scene' &&
      !clip.parts.includes(partOf(clip, actor)) &&
      actor.follows.length === 0 &&
      clip.parts.some((other) => other.baseAnimation !== null)
    // A viewer plays the first animation, which should not be the empty one that nobody asked for.
    const isUnusedPlaceholder = clip.name === PLACEHOLDER_CLIP && clip.parts.length === 0 && clips.length > 1
    return !isOnlyForOthers && !isUnusedPlaceholder
  })
}

/** A clip that was asked for, and is another character's, would be written as a statue with no word of why. */
export function idleWarningsOf(job: ExportJob): string[] {
  const { document, actor, options } = job
  if (!options.clips || options.contents === 'scene' || actor.follows.length > 0) return []
  return chosenClips(job).flatMap(({ name, parts }) => {
    const other = parts.find((part) => !isProp(actorOf(document, part.actor)))
    if (!other || parts.some((part) => part.actor === actor.name)) return []
    return `${actor.name} stands still in "${name}", which moves ${other.actor}. Did you mean to export that one?`
  })
}
