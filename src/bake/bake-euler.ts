import { AFFINE_SIZE } from '../math/affine.ts'
import { type Bake, type BakeOptions, SPENT_SHARE, samplesToBake } from './bake-clip.ts'
import { alongArc, alongChord, type TurnBlend } from './blends.ts'
import { EulerNode } from './euler-node.ts'
import { EULER_BLENDS } from './euler-turns.ts'
import { carriedRadiiOf, longestMovingChains } from './reduce-window.ts'
import type { PoseSource } from './sample-poses.ts'
import { SampleWindow } from './sample-window.ts'
import type { NodeSizes } from './skin-error.ts'

interface EulerOptions extends BakeOptions {
  /** Whether a node keeps every sample while it turns, because a reader works its angles out afresh. */
  isDense(node: number): boolean
  /** The node whose translation a still clip keeps. */
  anchor: number
}

/**
 * As `bakeNodes`, with rotations as degrees about X, then Y, then Z. The tolerance and the worst error hold in each of
 * the ways that readers get from one key to the next. So where angles race, near gimbal lock, keys come closer.
 */
export function bakeEuler(source: PoseSource, { skinRadii, metresPerUnit }: NodeSizes, options: EulerOptions): Bake {
  const { parents, restLocals } = source.pose.skeleton
  const fileToScene = source.pose.matricesInScene().slice(-AFFINE_SIZE)
  const windows = EULER_BLENDS.map(() => new SampleWindow(source.pose.skeleton, fileToScene))
  const nodes = Array.from(
    parents,
    (parent, node) =>
      new EulerNode(node, restLocals, 1 / metresPerUnit[parent < 0 ? node : parent], options.isDense(node)),
  )
  const allTracks = nodes.flatMap(({ tracks }) => tracks)
  // A span always starts at the latest sample, whose angles the node knows.
  const alongAngles: TurnBlend = (from, to, share, blended) => {
    for (const node of nodes) node.blendAngles(from, to, share, blended)
    return true
  }

  let sampleCount = 0
  let worstErrorMetres = 0
  const reduce = (): void => {
    const errorMetres = reduceWindows(windows, nodes, skinRadii, options.tolerance * SPENT_SHARE)
    worstErrorMetres = Math.max(worstErrorMetres, errorMetres)
    for (const window of windows) window.advance(allTracks)
  }
  for (const sample of samplesToBake(source, skinRadii, options, [alongChord, alongArc, alongAngles])) {
    if (windows[0].count === windows[0].capacity) reduce()
    for (const window of windows) window.add(sample, allTracks)
    for (const node of nodes) node.follow(windows[0])
    sampleCount++
  }
  reduce()

  const moved = allTracks.filter(({ hasLeftRest }) => hasLeftRest)
  const kept = moved.length > 0 ? moved : [nodes[options.anchor].tracks[0]]
  const tracks = kept.map((track) => nodes[track.node].trackOf(track))
  const keyCount = tracks.reduce((sum, { times }) => sum + times.length, 0)
  return { tracks, keyCount, sampleCount, worstErrorMetres, isStill: moved.length === 0 }
}

/**
 * Shares the tolerance down each chain, and returns the worst error at the skin. Unlike in `reduceWindow`, no child
 * turns back by what its parent is out, as that differs from one reader to another.
 */
function reduceWindows(
  windows: readonly SampleWindow[],
  nodes: readonly EulerNode[],
  skinRadii: Float64Array,
  toleranceMetres: number,
): number {
  const { parents } = windows[0]
  const carriedRadii = carriedRadiiOf(windows[0], skinRadii, [])
  const chainLengths = longestMovingChains(
    parents,
    nodes.map(({ tracks }) => tracks),
  )
  const shares = new Float64Array(parents.length)
  let worstMetres = 0
  for (const [index, node] of nodes.entries()) {
    const movingCount = node.tracks.filter((track) => track.moveCount > 0).length
    shares[index] = shares[parents[index]] ?? 0
    if (movingCount > 0) {
      shares[index] += ((1 - shares[index]) * movingCount) / chainLengths[index]
      node.reduce(windows, carriedRadii[index], windows[0].budgetsOf(shares[index], toleranceMetres))
    } else node.hold(windows[0])
    for (const window of windows) worstMetres = Math.max(worstMetres, window.settle(index, skinRadii[index]))
  }
  return worstMetres
}
