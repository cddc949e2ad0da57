// Nodes are reduced from the top down. Each is judged under its parent's kept keys, at the furthest point that it
// carries, against a budget that rises along the chain. So whatever the parents dropped, a child can meet its budget.
// A child that turns anyway also turns back by what its parent is out, which then need answer only for its own bone.
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import { childrenOf } from '../rig/skeleton.ts'
import type { BakedTrack } from './baked-track.ts'
import { reduceTrack } from './reduce-track.ts'
import type { SampleWindow } from './sample-window.ts'

const EVEN_SCALE_SHARE = 1e-3

/** Adds the window's keys to each node's tracks, and returns the worst error at the skin, in metres. */
export function reduceWindow(
  window: SampleWindow,
  tracksByNode: readonly BakedTrack[][],
  skinRadii: Float64Array,
  toleranceMetres: number,
): number {
  const { parents, keyTimes, locals } = window
  const last = window.count - 1
  const isSteadied = steadiedNodesOf(window, tracksByNode)
  const radii = carriedRadiiOf(window, skinRadii, isSteadied)
  const wholeRadii = carriedRadiiOf(window, skinRadii, [])
  const chainLengths = longestMovingChains(parents, tracksByNode)
  const shares = new Float64Array(parents.length)
  let worstMetres = 0
  for (const [node, tracks] of tracksByNode.entries()) {
    let share = parents[node] < 0 ? 0 : shares[parents[node]]
    let sharers = chainLengths[node]
    window.inheritLag(node)
    if (isSteadied[node]) window.turnBack(node)
    const load = {
      radius: radii[node],
      children: childrenOf(window.skeleton, node).filter((child) => isSteadied[child]),
    }
    for (const track of tracks) {
      track.addKey(keyTimes[0], locals, 0)
      if (track.moveCount > 0) {
        share += (1 - share) / sharers--
        // Errors down a chain point every way, and so add up as the root of their number.
        const budgetsMetres = window.budgetsOf(Math.sqrt(share), toleranceMetres)
        reduceTrack(window, track, load, wholeRadii[node] * window.metresPerUnitOf(node), budgetsMetres)
      } else track.addKey(keyTimes[last], locals, window.poseAt(last))
    }
    shares[node] = share
    worstMetres = Math.max(worstMetres, window.settle(node, skinRadii[node]))
  }
  return worstMetres
}

/** For each node, the most moving tracks on any path from it down to a leaf. */
export function longestMovingChains(parents: Int32Array, tracksByNode: readonly (readonly BakedTrack[])[]): Int32Array {
  const lengths = Int32Array.from(tracksByNode, (tracks) => tracks.filter(({ moveCount }) => moveCount > 0).length)
  const below = new Int32Array(parents.length)
  for (let node = parents.length - 1; node >= 0; node--) {
    lengths[node] += below[node]
    if (parents[node] >= 0) below[parents[node]] = Math.max(below[parents[node]], lengths[node])
  }
  return lengths
}

/** The nodes that turn for most of the window, under a parent whose error is a plain turn and shift, with no stretch. */
function steadiedNodesOf({ parents, locals, count }: SampleWindow, tracksByNode: readonly BakedTrack[][]): boolean[] {
  const isRigid: boolean[] = []
  return tracksByNode.map(([, rotation, scale], node) => {
    const [x, y, z] = locals.subarray(scale.localAt, scale.localAt + 3).map(Math.abs)
    const isEven = Math.max(x, y, z) <= Math.min(x, y, z) * (1 + EVEN_SCALE_SHARE)
    isRigid[node] = (isRigid[parents[node]] ?? true) && isEven && scale.moveCount === 0
    return isRigid[parents[node]] === true && rotation.moveCount > count / 2
  })
}

/**
 * For each node, in its own units, how far the skin that goes with its turn can reach during the window.
 * A steadied child is no part of that, as it is judged at its own place.
 */
export function carriedRadiiOf(
  window: SampleWindow,
  skinRadii: Float64Array,
  isSteadied: readonly boolean[],
): Float64Array {
  const { parents, locals } = window
  const radii = skinRadii.slice()
  const farthestSteadied = new Float64Array(parents.length)
  for (let node = parents.length - 1; node >= 0; node--) {
    const parent = parents[node]
    const [reaches, own] = isSteadied[node]
      ? [farthestSteadied, 0]
      : [radii, Math.max(radii[node], farthestSteadied[node])]
    for (let sample = 0; parent >= 0 && sample < window.count; sample++) {
      const at = window.poseAt(sample) + node * LOCAL_SIZE
      const scaleAt = at + LOCAL_PARTS.scale.offset
      const distance = Math.sqrt(locals[at] ** 2 + locals[at + 1] ** 2 + locals[at + 2] ** 2)
      const scale = Math.max(Math.abs(locals[scaleAt]), Math.abs(locals[scaleAt + 1]), Math.abs(locals[scaleAt + 2]))
      reaches[parent] = Math.max(reaches[parent], distance + scale * own)
    }
  }
  return radii
}
