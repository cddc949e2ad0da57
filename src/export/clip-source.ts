import type { MorphSource } from '../bake/bake-morphs.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Clip, Part } from '../document/document.ts'
import { actorOf, durationOf, keyTracksOf, partOf } from '../document/queries.ts'
import { baseAnimationOf } from '../evaluate/base-animation.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import type { Patch } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { patchesOf } from '../rig/surface.ts'
import { chosenClips } from './chosen-clips.ts'
import { travelRemover } from './in-place.ts'
import type { ExportJob } from './job.ts'

/** One actor in one clip as it is to be written: with springs, cut to the range, and in place if that was asked for. */
export interface ClipSource {
  clip: Clip
  name: string
  /** Its times run from zero to this, wherever the range begins. */
  duration: number
  /** Whether the range leaves out some of the clip. */
  isCut: boolean
  /** Where something changes at once, in any order. */
  jumpTimes: readonly number[]
  /** Sets `pose`, the morph weights and the values of keyed controls. It also reports the job's progress. */
  evaluate(time: number): void
  /** Its local transforms are the file's own, root motion included. */
  pose: PoseBuffer
  /** For `bakeMorphs`: one patch of each node whose weights move. Its own `evaluate` poses no joint. */
  morphs: MorphSource & {
    /** Those of them whose weights are no longer the file's own. */
    changedPatches: readonly Patch[]
  }
  /** The `morph:` and `expression:` controls that the clip or its imported animation moves. */
  faceControls: readonly LiveControl[]
}

/** The job's actor in each chosen clip, made one at a time, with an equal share of the progress each. */
export function* clipSourcesOf(job: ExportJob): Generator<ClipSource> {
  const clips = chosenClips(job)
  for (const [index, clip] of clips.entries()) yield clipSourceOf(shareOf(job, index, clips.length), clip)
}

/** A job whose whole progress is one of several equal steps of another's. */
export function shareOf(job: ExportJob, step: number, stepCount: number): ExportJob {
  return { ...job, onProgress: (share) => job.onProgress((step + share) / stepCount) }
}

export function clipSourceOf({ document, assets, actor, options, onProgress }: ExportJob, clip: Clip): ClipSource {
  const end = durationOf(clip, document, assets)
  const { from } = options
  if (from > 0 && from >= end)
    throw new Error(`Export: the clip "${clip.name}" ends at ${+end.toFixed(3)} seconds, before the range begins.`)
  const duration = Math.min(options.to ?? end, end) - from
  const jumpTimes = clip.parts
    .flatMap((part) => jumpTimesOf(part, actorOf(document, part.actor), assets))
    .map((time) => time - from)
    .filter((time) => time > 0 && Math.fround(time) <= Math.fround(duration))

  const model = assets.modelOf(actor)
  const scene = new SprungScene(document, clip, assets)
  const evaluator = scene.actorNamed(actor.name)
  const poseAt = (time: number): void => scene.evaluateActor(evaluator, from + time)
  const removeTravel = options.inPlace ? travelRemover(evaluator, model, poseAt, duration) : null

  const { morphs } = evaluator.controls
  const baseMorphTracks = baseAnimationOf(partOf(clip, actor), actor, assets)?.morphTracks ?? []
  // A control is made when it is first asked for.
  for (const { node, target } of baseMorphTracks)
    evaluator.control(`morph:${patchesOf(model, node)[0].morphs[target].name}`)
  const morphedNodes = new Set([...morphs.drivenPatches, ...baseMorphTracks].map(({ node }) => node))
  return {
    clip,
    name: clip.name,
    duration,
    isCut: duration < end,
    jumpTimes,
    pose: evaluator.pose,
    evaluate(time) {
      poseAt(time)
      removeTravel?.(time)
      onProgress(duration > 0 ? time / duration : 1)
    },
    morphs: {
      duration,
      jumpTimes,
      patches: model.patches.filter(({ node }) => morphedNodes.delete(node)),
      changedPatches: morphs.drivenPatches,
      evaluate: (time) => morphs.run(from + time),
      weightsOf: (patch, out) => morphs.weightsOf(patch, out),
    },
    faceControls: morphs.controls,
  }
}

/** Where a mode or a stepped key gives way to the next, in the part or in the animation under it. */
function jumpTimesOf(part: Part, actor: Actor, assets: Assets): number[] {
  const base = baseAnimationOf(part, actor, assets)
  // Morph tracks share their times, a node at a time.
  const baseTracks = base ? [...base.tracks, ...base.morphTracks.filter(({ target }) => target === 0)] : []
  const times = [
    ...baseTracks.flatMap(({ interpolation, times }) => (interpolation === 'step' ? [...times] : [])),
    ...keyTracksOf(part).flatMap(({ keys }) =>
      keys.filter((_, i) => keys[i - 1]?.tween === 'step').map(({ time }) => time),
    ),
    ...part.modes.flatMap(({ switches }) => switches.map(({ time }) => time)),
  ]
  return [...new Set(times)]
}
