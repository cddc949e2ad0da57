import { AFFINE_SIZE } from '../math/affine.ts'
import type { Model, NodeTrack } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { BakedTrack } from './baked-track.ts'
import { reduceWindow } from './reduce-window.ts'
import { sampleTimes } from './sample-times.ts'
import { SampleWindow } from './sample-window.ts'
import { greatestScale, measureNodes } from './skin-error.ts'

interface BakeSource {
  /** After `evaluate`, its local transforms are the file's own, root motion included. */
  pose: PoseBuffer
  evaluate(time: number): void
  duration: number
  /** The times of stepped keys, in any order. */
  jumpTimes: readonly number[]
}

interface Bake {
  /** At least one, and each spans the whole clip. */
  tracks: NodeTrack[]
  keyCount: number
  /** How many poses were evaluated. */
  sampleCount: number
  /** At any sample, no point of any node's skin is further than this from where the evaluator put it. */
  worstErrorMetres: number
}

const MOST_SAMPLES = 2_000_000
const MOST_NODE_SAMPLES = 50_000_000
/** The rest of the tolerance is left for rounding, here and in the reader. */
const SPENT_SHARE = 0.98

/** Samples a clip, and keeps the keys that hold the skin within `tolerance` metres. */
export function bakeClip(source: BakeSource, model: Model, options: { fps: number; tolerance: number }): Bake {
  const { parents, restLocals, joints } = model.skeleton
  checkSize(source, parents.length, options.fps)
  const fileToScene = source.pose.matricesInScene().slice(-AFFINE_SIZE)
  const metresPerFileUnit = greatestScale(fileToScene, 0)
  const { skinRadii, metresPerUnit } = measureNodes(model, metresPerFileUnit)
  const tracksByNode = Array.from(parents, (parent, node) => [
    new BakedTrack(node, 'translation', restLocals, 1 / (parent < 0 ? metresPerFileUnit : metresPerUnit[parent])),
    new BakedTrack(node, 'rotation', restLocals, 1),
    new BakedTrack(node, 'scale', restLocals, 0),
  ])
  const allTracks = tracksByNode.flat()

  const window = new SampleWindow(parents, fileToScene)
  let sampleCount = 0
  let worstErrorMetres = 0
  const reduce = (): void => {
    const errorMetres = reduceWindow(window, tracksByNode, skinRadii, options.tolerance * SPENT_SHARE)
    worstErrorMetres = Math.max(worstErrorMetres, errorMetres)
    window.advance()
  }
  for (const { time, keyTime } of sampleTimes(source.duration, options.fps, source.jumpTimes)) {
    if (window.count === window.capacity) reduce()
    source.evaluate(time)
    window.add(keyTime, source.pose, allTracks)
    sampleCount++
  }
  reduce()

  // A joint that was added to finish a limb is in no file.
  const moved = tracksByNode
    .flatMap((tracks, node) => (model.fileNodes[node] < 0 ? [] : tracks))
    .filter((track) => track.hasLeftRest)
  // An animation is as long as its tracks, so a still clip keeps one.
  const kept = moved.length > 0 ? moved : [tracksByNode[joints[0] ?? 0][0]]
  const keyCount = kept.reduce((sum, track) => sum + track.keyCount, 0)
  return { tracks: kept.map((track) => track.toNodeTrack()), keyCount, sampleCount, worstErrorMetres }
}

function checkSize({ duration, jumpTimes }: BakeSource, nodeCount: number, fps: number): void {
  const sampleCount = Math.ceil(duration * fps) + 2 * new Set(jumpTimes).size
  const mostSamples = Math.min(MOST_SAMPLES, Math.floor(MOST_NODE_SAMPLES / nodeCount))
  if (sampleCount <= mostSamples) return
  throw new Error(
    `The clip is too long to export: ${Number(duration.toFixed(3))} seconds at ${fps} frames a second is ${sampleCount} ` +
      `poses, and the limit for this model is ${mostSamples}. Lower the frame rate or shorten the clip.`,
  )
}
