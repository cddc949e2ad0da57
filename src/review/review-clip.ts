import { vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { currentClipOf, durationOf } from '../document/queries.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { between, type Measured } from '../math/work.ts'
import { statureOf } from '../rig/stature.ts'
import { ActorReview } from './actor-review.ts'
import { findFooting } from './contacts.ts'
import type { Report } from './fault.ts'
import { framesOf } from './frames.ts'

/** Looks over the current clip. It pauses after each frame with the share that is done, so a page can draw meanwhile. */
export function* reviewClip(document: ProjectDocument, assets: Assets, onlyActor?: string): Measured<Report> {
  const clip = currentClipOf(document)
  const frames = framesOf(durationOf(clip, document, assets))
  const scene = new SceneEvaluator(document, clip, assets)
  const reviews = scene.actors
    .filter(({ part }) => clip.parts.includes(part) && (onlyActor ?? part.actor) === part.actor)
    .map((each) => new ActorReview(each, frames, statureOf(assets.modelOf(each.actor), each.actor.fileToScene).extent))
  for (let frame = 0; frame < frames.count; frame++) {
    for (const review of reviews) {
      scene.evaluateActor(review.evaluator, frame * frames.secondsEach)
      review.note(frame)
    }
    yield frame / frames.count
  }
  const report: Report = { clip: clip.name, faults: [], inPlace: [] }
  for (const review of reviews) {
    const footing = yield* between(1, 1, findFooting(review.feet, frames))
    const { belt } = footing
    report.faults = report.faults.concat(review.faults(footing))
    if (belt) report.inPlace.push({ actor: review.evaluator.actor.name, metresPerSecond: vec3.length(belt) })
  }
  report.faults.sort((a, b) => a.time - b.time)
  return report
}
