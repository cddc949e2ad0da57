import { vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { currentClipOf, durationOf } from '../document/queries.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { statureOf } from '../rig/stature.ts'
import { ActorReview } from './actor-review.ts'
import { findFooting } from './contacts.ts'
import type { Report } from './fault.ts'
import { framesOf } from './frames.ts'

/** Looks over the current clip. It pauses after each frame with the share that is done, so a page can draw meanwhile. */
export function* reviewClip(document: ProjectDocument, assets: Assets, onlyActor?: string): Generator<number, Report> {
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
    const finding = findFooting(review.feet, frames)
    let step = finding.next()
    for (; !step.done; step = finding.next()) yield 1
    const { belt } = step.value
    report.faults = report.faults.concat(review.faults(step.value))
    if (belt) report.inPlace.push({ actor: review.evaluator.actor.name, metresPerSecond: vec3.length(belt) })
  }
  report.faults.sort((a, b) => a.time - b.time)
  return report
}
