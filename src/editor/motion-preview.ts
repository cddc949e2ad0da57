import { lengthOf, type MotionLayer } from '../document/motion-layer.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'

const PAUSE_SECONDS = 0.5

/** A motion layer shown on an actor by a clock of its own. It is no part of the clip. */
export interface MotionPreview {
  actor: string
  layer: MotionLayer
  /** Where in the layer it stands still. With null it plays over and over. */
  stillSeconds: number | null
}

export function showPreview(evaluator: ActorEvaluator, preview: MotionPreview | null, clockSeconds: number): void {
  if (preview?.actor !== evaluator.actor.name) evaluator.motionLayers.endPreview()
  else {
    const { layer, stillSeconds } = preview
    evaluator.previewLayer(layer, stillSeconds ?? clockSeconds % (lengthOf(layer) + PAUSE_SECONDS))
  }
}
