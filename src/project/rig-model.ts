import { autoRig } from '../autorig/auto-rig.ts'
import { withFloorOnGround } from '../autorig/motion-floor.ts'
import { newPlacement } from '../math/geometry.ts'
import type { Model } from '../rig/model.ts'
import type { Format } from './formats.ts'

type Rigging = ReturnType<typeof autoRig>

export function rigModel(model: Model, { kind, isCapture }: Format): Rigging {
  const rigging = autoRig(model)
  if (isCapture) rigging.fileToScene = withFloorOnGround(rigging.fileToScene, rigging.rig, model.skeleton)
  return kind === 'image' ? asFlatPuppet(rigging) : rigging
}

/** An image's size is no guess to be put right, or parts that were drawn together would no longer fit. */
function asFlatPuppet(rigging: Rigging): Rigging {
  const fileToScene = newPlacement()
  return { ...rigging, rig: { ...rigging.rig, isFlat: true }, fileToScene, warnings: [] }
}
