import { bakeClip } from '../bake/bake-clip.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { durationOf, keyTracksOf, partOf } from '../document/queries.ts'
import { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { type GlbClip, writeGlb } from '../formats/gltf/write-glb.ts'
import type { Model } from '../rig/model.ts'

/** The actor's own file, with every clip as an animation. One that was imported and not touched is left as written. */
export function exportGlb(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
  options: { fps: number; tolerance: number },
): Uint8Array {
  const model = assets.model(actor.model)
  const clips = document.clips.flatMap((clip): GlbClip[] => {
    const part = partOf(clip, actor)
    const isOnlyForOthers = clip.parts.length > 0 && !clip.parts.includes(part)
    if (isOnlyForOthers) return []
    const named = { name: clip.name, fileAnimation: part.baseAnimation }
    if (part.baseAnimation !== null && part.layers.length === 0) return [{ ...named, tracks: null }]
    const evaluator = new ActorEvaluator(actor, part, assets)
    const source = {
      pose: evaluator.pose,
      evaluate: (time: number) => evaluator.evaluate(time),
      duration: durationOf(clip, document, assets),
      jumpTimes: jumpTimesOf(part, model),
    }
    return [{ ...named, tracks: bakeClip(source, model, options).tracks }]
  })
  return writeGlb(assets.bytes(actor.model), model, clips)
}

/** Where a bend mode or a stepped key gives way to the next, in the part or in the animation under it. */
function jumpTimesOf(part: Part, { animations }: Model): number[] {
  const baseTracks = part.baseAnimation === null ? [] : animations[part.baseAnimation].tracks
  const times = [
    ...baseTracks.flatMap(({ interpolation, times }) => (interpolation === 'step' ? [...times] : [])),
    ...keyTracksOf(part).flatMap(({ keys }) =>
      keys.filter((_, i) => keys[i - 1]?.tween === 'step').map(({ time }) => time),
    ),
    ...part.bendSwitches.flatMap(({ switches }) => switches.map(({ time }) => time)),
  ]
  return [...new Set(times)]
}
