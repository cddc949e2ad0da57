import { AFFINE_SIZE } from '../math/affine.ts'
import type { Model, NodeTrack } from '../rig/model.ts'
import { BakedTrack } from './baked-track.ts'
import { alongArc, alongChord, type TurnBlend } from './blends.ts'
import { reduceWindow } from './reduce-window.ts'
import { type PoseSample, type PoseSource, samplePoses } from './sample-poses.ts'
import { SampleWindow } from './sample-window.ts'
import { greatestScale, measureNodes, type NodeSizes } from './skin-error.ts'

export interface BakeOptions {
  fps: number
  tolerance: number
}

export interface Bake {
  /** At least one, and each spans the whole clip. */
  tracks: NodeTrack[]
  keyCount: number
  /** How many poses the keys were chosen from. */
  sampleCount: number
  /** At and between samples, no point of any node's skin is further than this from where the evaluator put it. */
  worstErrorMetres: number
  /** Whether every node stays at rest, so that the one track only gives the clip its length. */
  isStill: boolean
}

const MOST_SAMPLES = 2_000_000
const MOST_NODE_SAMPLES = 50_000_000
/** The rest of the tolerance is left for rounding, here and in the reader. */
export const SPENT_SHARE = 0.98
/** Of the tolerance, the most that the way between two samples may take. Dropped keys have what it leaves. */
const STRAY_SHARE = 0.5
/** Single precision could not hold what finer samples would add. */
const LEAST_STRAY_METRES = 1e-5

/**
 * Samples a clip, and keeps the keys that hold the skin within `tolerance` metres at all times, along the arc or along
 * the chord. Where it moves too fast for that, some fall between frames. With no tolerance, none does.
 */
export function bakeClip(source: PoseSource, model: Model, options: BakeOptions): Bake {
  const fileToScene = source.pose.matricesInScene().slice(-AFFINE_SIZE)
  // A joint that was added to finish a limb is in no file.
  const isInFile = (node: number): boolean => model.fileNodes[node] >= 0
  return bakeNodes(source, measureNodes(model, greatestScale(fileToScene, 0)), options, isInFile)
}

/** As `bakeClip`, for a skeleton that has no model. */
export function bakeNodes(
  source: PoseSource,
  { skinRadii, metresPerUnit }: NodeSizes,
  options: BakeOptions,
  isWritten: (node: number) => boolean = () => true,
): Bake {
  const { parents, restLocals, joints } = source.pose.skeleton
  const fileToScene = source.pose.matricesInScene().slice(-AFFINE_SIZE)
  const metresPerFileUnit = greatestScale(fileToScene, 0)
  const tracksByNode = Array.from(parents, (parent, node) => [
    new BakedTrack(node, 'translation', restLocals, 1 / (parent < 0 ? metresPerFileUnit : metresPerUnit[parent])),
    new BakedTrack(node, 'rotation', restLocals, 1),
    new BakedTrack(node, 'scale', restLocals, 0),
  ])
  const allTracks = tracksByNode.flat()

  const window = new SampleWindow(source.pose.skeleton, fileToScene)
  let sampleCount = 0
  let worstErrorMetres = 0
  const reduce = (): void => {
    const errorMetres = reduceWindow(window, tracksByNode, skinRadii, options.tolerance * SPENT_SHARE)
    worstErrorMetres = Math.max(worstErrorMetres, errorMetres)
    window.advance(allTracks)
  }
  for (const sample of samplesToBake(source, skinRadii, options, [alongChord, alongArc])) {
    if (window.count === window.capacity) reduce()
    window.add(sample, allTracks)
    sampleCount++
  }
  reduce()

  const moved = allTracks.filter(({ node, hasLeftRest }) => hasLeftRest && isWritten(node))
  // An animation is as long as its tracks, so a still clip keeps one.
  const kept = moved.length > 0 ? moved : [tracksByNode[joints[0] ?? 0][0]]
  const keyCount = kept.reduce((sum, track) => sum + track.keyCount, 0)
  return {
    tracks: kept.map((track) => track.toNodeTrack()),
    keyCount,
    sampleCount,
    worstErrorMetres,
    isStill: moved.length === 0,
  }
}

/** Poses close enough together that blending them leaves most of the tolerance for dropping keys. */
export function* samplesToBake(
  source: PoseSource,
  skinRadii: Float64Array,
  { fps, tolerance }: BakeOptions,
  blends: readonly TurnBlend[],
): Generator<PoseSample> {
  const mostSamples = Math.min(MOST_SAMPLES, Math.floor(MOST_NODE_SAMPLES / skinRadii.length))
  checkSize(source, mostSamples, fps)
  const mostStrayMetres = tolerance > 0 ? Math.max(tolerance * STRAY_SHARE, LEAST_STRAY_METRES) : Infinity
  let sampleCount = 0
  const needsMore = (strayMetres: number): boolean => strayMetres > mostStrayMetres && sampleCount < mostSamples
  for (const sample of samplePoses(source, skinRadii, fps, needsMore, blends)) {
    yield sample
    sampleCount++
  }
}

function checkSize({ duration, jumpTimes }: PoseSource, mostSamples: number, fps: number): void {
  const sampleCount = Math.ceil(duration * fps) + 2 * new Set(jumpTimes).size
  if (sampleCount <= mostSamples) return
  throw new Error(
    `The clip is too long to export: ${Number(duration.toFixed(3))} seconds at ${fps} frames a second is ${sampleCount} ` +
      `poses, and the limit for this model is ${mostSamples}. Lower the frame rate or shorten the clip.`,
  )
}
