import { type Clip, PLACEHOLDER_CLIP } from '../document/document.ts'
import { findNamed, partOf } from '../document/queries.ts'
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
