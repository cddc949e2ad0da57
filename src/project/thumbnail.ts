import { sketchOf } from '../commands/poses/sketch.ts'
import { Stand } from '../commands/poses/stand.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { currentClipOf, durationOf, isProp, partOf } from '../document/queries.ts'
import type { Stroke } from '../document/saved-pose.ts'

/** A stick figure of the first character, half way through the current clip. It is empty where there is none. */
export function thumbnailOf({ document, assets }: { document: ProjectDocument; assets: Assets }): Stroke[] {
  const actor = document.actors.find((each) => !isProp(each))
  if (!actor) return []
  const clip = currentClipOf(document)
  return sketchOf(new Stand(document, partOf(clip, actor), durationOf(clip, document, assets) / 2, assets))
}
