import { bakeClip } from '../bake/bake-clip.ts'
import { bakeMorphs } from '../bake/bake-morphs.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { actorOf, controlOf, durationOf, keyTracksOf, partOf, spansOf } from '../document/queries.ts'
import { baseAnimationOf } from '../evaluate/base-animation.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import { writeBuild } from '../formats/gltf/write-build.ts'
import { type GlbClip, writeGlb } from '../formats/gltf/write-glb.ts'
import { hasSprings } from '../rig/rig.ts'
import { PLACEHOLDER_CLIP } from './import-model.ts'

/** The actor's own file, with every clip as an animation. One that was imported and not touched is left as written. */
export function exportGlb(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
  options: { fps: number; tolerance: number },
): Uint8Array {
  const { glb, model } = writeBuild(actor, keyedNodesOf(document, actor, assets), assets)
  const isAsInFile = (animation: number): boolean => {
    const [now, before] = [model, assets.model(actor.model)].map(({ animations }) => {
      const { tracks, morphTracks } = animations[animation]
      return [...tracks, ...morphTracks]
    })
    return now.length === before.length && now.every(({ values }, i) => values === before[i].values)
  }
  const clips = document.clips.flatMap((clip): GlbClip[] => {
    const part = partOf(clip, actor)
    const isOnlyForOthers =
      !clip.parts.includes(part) &&
      actor.follows.length === 0 &&
      clip.parts.some((other) => other.baseAnimation !== null)
    // A viewer plays the first animation, which should not be the empty one that nobody asked for.
    const isUnusedPlaceholder = clip.name === PLACEHOLDER_CLIP && clip.parts.length === 0 && document.clips.length > 1
    if (isOnlyForOthers || isUnusedPlaceholder) return []
    const named = { name: clip.name, fileAnimation: part.baseAnimation }
    if (part.baseAnimation !== null && isUntouched(actor, part) && isAsInFile(part.baseAnimation))
      return [{ ...named, tracks: null }]
    const scene = new SprungScene(document, clip, assets)
    const evaluator = scene.actorNamed(actor.name)
    const source = {
      pose: evaluator.pose,
      evaluate: (time: number) => scene.evaluateActor(evaluator, time),
      duration: durationOf(clip, document, assets),
      jumpTimes: clip.parts.flatMap((each) => jumpTimesOf(each, actorOf(document, each.actor), assets)),
    }
    const { tracks } = bakeClip(source, model, options)
    const { morphs } = evaluator.controls
    const weights = bakeMorphs(
      {
        ...source,
        patches: morphs.drivenPatches,
        evaluate: morphs.run.bind(morphs),
        weightsOf: morphs.weightsOf.bind(morphs),
      },
      options.fps,
    )
    return [{ ...named, tracks, weights }]
  })
  return writeGlb(glb, model, clips)
}

function keyedNodesOf({ clips }: ProjectDocument, actor: Actor, assets: Assets): number[] {
  const moves = clips.map((clip) => partOf(clip, actor)).flatMap((part) => [...keyTracksOf(part), ...spansOf(part)])
  return [...new Set(moves.map(({ control }) => control))].flatMap((name) => controlOf(actor, name, assets).node ?? [])
}

function isUntouched({ follows, rig }: Actor, { layers, pins, links, baseEdits = [] }: Part): boolean {
  const isRigNeutral = rig.limits.length === 0 && rig.chains.every(({ ground, bend }) => !ground && bend !== 'negative')
  return (
    isRigNeutral && !hasSprings(rig) && [follows, layers, pins, links, baseEdits].every(({ length }) => length === 0)
  )
}

/** Where a mode or a stepped key gives way to the next, in the part or in the animation under it. */
function jumpTimesOf(part: Part, actor: Actor, assets: Assets): number[] {
  const base = baseAnimationOf(part, actor, assets.modelOf(actor))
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
