import type { Assets } from '../document/assets.ts'
import type { Clip, ProjectDocument } from '../document/document.ts'
import { SceneEvaluator } from './scene-evaluator.ts'

export function clipWithCycle(document: ProjectDocument, assets: Assets): Clip | undefined {
  const hasFollows = document.actors.some(({ follows }) => follows.length > 0)
  for (const clip of document.clips) {
    // Pins that overlap are all in force when the last of them begins.
    const times = clip.parts.flatMap(({ pins }) => pins.flatMap(({ object, from }) => (object ? [from] : [])))
    if (!hasFollows && times.length === 0) continue
    const scene = new SceneEvaluator(document, clip, assets)
    for (const time of [0, ...times]) scene.evaluateWithControls(time)
    if (scene.hasCycle) return clip
  }
  return undefined
}
