import { derivativeWeights, penalisedFit } from '../curves/penalised.ts'
import type { Vec3 } from '../math/types.ts'

/** Moves of the hips that are quicker than about this are sway, and not travel. */
const SWAY_SECONDS = 0.35

/** How far the hips have travelled over the ground by each frame. Without it, they end where they began. */
export function travelOf(hips: readonly Vec3[], times: Float32Array): Vec3[] {
  const weights = derivativeWeights(Float64Array.from(times), 2)
  const prices = new Float64Array(weights.length / 3).fill(SWAY_SECONDS ** 4)
  const path = penalisedFit(Float64Array.from(hips.flat()), 3, [{ order: 2, weights, prices }], true)
  return hips.map((_, frame) => [path[3 * frame] - path[0], 0, path[3 * frame + 2] - path[2]])
}
