// Nodes are reduced from the top down. Each is judged under its parent's kept keys, at the furthest point that it
// carries, against a budget that rises along the chain. So whatever the parents dropped, a child can meet its budget.
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import type { BakedTrack } from './baked-track.ts'
import { reduceTrack } from './reduce-track.ts'
import type { SampleWindow } from './sample-window.ts'

/** Adds the window's keys to each node's tracks, and returns the worst error at the skin, in metres. */
export function reduceWindow(
  window: SampleWindow,
  tracksByNode: readonly BakedTrack[][],
  skinRadii: Float64Array,
  toleranceMetres: number,
): number {
  const { parents, keyTimes, locals, movingTracks, strayMetres } = window
  const last = window.count - 1
  const carriedRadii = carriedRadiiOf(window, skinRadii)
  const chainLengths = longestMovingChains(window)
  const shares = new Float64Array(parents.length)
  let worstMetres = 0
  for (const [node, tracks] of tracksByNode.entries()) {
    let share = parents[node] < 0 ? 0 : shares[parents[node]]
    let sharers = chainLengths[node]
    for (const track of tracks) {
      track.addKey(keyTimes[0], locals, 0)
      if (movingTracks.has(track)) {
        share += (1 - share) / sharers--
        reduceTrack(window, track, carriedRadii[node], (sample) => share * (toleranceMetres - strayMetres[sample]))
      } else track.addKey(keyTimes[last], locals, window.poseAt(last))
    }
    shares[node] = share
    worstMetres = Math.max(worstMetres, window.settle(node, skinRadii[node]))
  }
  return worstMetres
}

/** For each node, the most moving tracks on any path from it down to a leaf. */
function longestMovingChains({ parents, movingTracks }: SampleWindow): Int32Array {
  const lengths = new Int32Array(parents.length)
  const below = new Int32Array(parents.length)
  for (const { node } of movingTracks) lengths[node]++
  for (let node = parents.length - 1; node >= 0; node--) {
    lengths[node] += below[node]
    if (parents[node] >= 0) below[parents[node]] = Math.max(below[parents[node]], lengths[node])
  }
  return lengths
}

/** For each node, in its own units, how far its skin and that of all below it can reach during the window. */
function carriedRadiiOf(window: SampleWindow, skinRadii: Float64Array): Float64Array {
  const { parents, locals } = window
  const radii = skinRadii.slice()
  for (let node = parents.length - 1; node >= 0; node--) {
    const parent = parents[node]
    for (let sample = 0; parent >= 0 && sample < window.count; sample++) {
      const at = window.poseAt(sample) + node * LOCAL_SIZE
      const scaleAt = at + LOCAL_PARTS.scale.offset
      const distance = Math.sqrt(locals[at] ** 2 + locals[at + 1] ** 2 + locals[at + 2] ** 2)
      const scale = Math.max(Math.abs(locals[scaleAt]), Math.abs(locals[scaleAt + 1]), Math.abs(locals[scaleAt + 2]))
      radii[parent] = Math.max(radii[parent], distance + scale * radii[node])
    }
  }
  return radii
}
