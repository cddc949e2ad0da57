import type { Assets } from '../document/assets.ts'
import type { Clip, ProjectDocument } from '../document/document.ts'
import { durationOf } from '../document/queries.ts'
import { hasSprings } from '../rig/rig.ts'
import type { ActorEvaluator } from './actor-evaluator.ts'
import { ActorSprings } from './actor-springs.ts'
import { SceneEvaluator } from './scene-evaluator.ts'

/** A scene as it is shown and exported: with springs, last of all. Commands measure against the plain scene. */
export class SprungScene extends SceneEvaluator {
  private readonly springs = new Map<ActorEvaluator, ActorSprings>()

  constructor(document: ProjectDocument, clip: Clip, assets: Assets) {
    super(document, clip, assets)
    const sprung = this.actors.filter(({ actor }) => hasSprings(actor.rig))
    if (sprung.length === 0) return
    const [clipAlone, duration] = [new SceneEvaluator(document, clip, assets), durationOf(clip, document, assets)]
    for (const each of sprung)
      this.springs.set(each, new ActorSprings(each, assets.modelOf(each.actor), clipAlone, duration))
  }

  override evaluateActor(actor: ActorEvaluator, time: number): void {
    super.evaluateActor(actor, time)
    if (this.springs.size > 0) this.springs.get(actor)?.apply(time)
  }

  override evaluateWithControls(time: number): void {
    super.evaluateWithControls(time)
    for (const actor of this.actors) this.springs.get(actor)?.apply(time)
  }
}
