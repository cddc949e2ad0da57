import { sampleTrack } from '../curves/sampled-track.ts'
import type { Part } from '../document/document.ts'
import type { Model, Patch } from '../rig/model.ts'

/** Writes the weight of each of a patch's morph targets at a time in a part. With no part, they are at rest. */
export function morphWeightsAt(
  { animations }: Model,
  { node, morphs }: Patch,
  part: Part | null,
  time: number,
  out: { [target: number]: number },
): void {
  for (let target = 0; target < morphs.length; target++) out[target] = morphs[target].restWeight
  if (!part || part.baseAnimation === null) return
  const { morphTracks } = animations[part.baseAnimation]
  for (let i = 0; i < morphTracks.length; i++) {
    if (morphTracks[i].node === node) sampleTrack(morphTracks[i], time, out, morphTracks[i].target)
  }
}
