// Rewriting layers such that the pose stays as it is: two as one, or one with the other blend.

import { quat } from 'gl-matrix'
import { z } from 'zod'
import { fitTrack } from '../curves/fit-track.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type Layer, layerFields } from '../document/layer.ts'
import { actorOf, controlsIn, currentClipOf, durationOf, isHeard } from '../document/queries.ts'
import { CUT_ENDS, type Span } from '../document/span.ts'
import { baseAnimationOf } from '../evaluate/base-animation.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { remembered } from '../math/remembered.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { type Flattened, flattened, foldedAt, type Stack, sampleTimes } from './flatten-channel.ts'
import type { ChannelRef } from './key-destination.ts'
import { checkIsNotLoop, layerIndexOf, layerRefFields } from './layers.ts'

/** How far a control may end up from where it was: in metres, in radians, and in degrees or a share. */
const TOLERANCES: Record<ChannelName, number> = { position: 0.001, rotation: 0.25 * RADIANS_PER_DEGREE, value: 0.01 }

/** Merges a layer into the one below it. */
export const mergeLayer = defineCommand(z.strictObject(layerRefFields), (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  const part = currentPartOf(document, actor)
  const index = layerIndexOf(part, command.layer)
  if (index === 0) throw new Error(`There is no layer below "${part.layers[0].name}" to merge it into.`)
  const [lower, upper] = part.layers.slice(index - 1)
  const like = lower.kind === 'keys' && upper.kind === 'take' ? upper : lower
  const blend = upper.blend === 'add' ? lower.blend : 'replace'
  const { name } = like.role ? upper : like
  return rewritten(document, actor, [lower, upper], { ...like, name, blend }, assets)
})

export const setBlend = defineCommand(
  z.strictObject({ ...layerRefFields, blend: layerFields.blend }),
  (document, { blend, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const part = currentPartOf(document, actor)
    const layer = part.layers[layerIndexOf(part, command.layer)]
    return layer.blend === blend ? document : rewritten(document, actor, [layer], { ...layer, blend }, assets)
  },
)

function rewritten(
  document: ProjectDocument,
  actor: Actor,
  layers: Layer[],
  like: Layer,
  assets: Assets,
): ProjectDocument {
  layers.forEach(checkIsNotLoop)
  const part = currentPartOf(document, actor)
  const silent = layers.find((layer) => !isHeard(part, layer))
  if (silent) throw new Error(`"${silent.name}" is not heard, and would be lost. Make it heard, or delete it.`)
  const merged: Layer =
    like.kind === 'keys'
      ? { ...like, weight: 1, mask: [], fadeSeconds: 0, tracks: [] }
      : { ...like, weight: 1, mask: [], lapOf: null, spans: [] }
  // It is now the animator's own, which no later lock or unlock may delete.
  delete merged.role
  const stackOf = stacksOf(document, actor, assets)
  const stacks: Stack[] = []
  for (const control of new Set(layers.flatMap(controlsIn))) {
    const own = layers.filter((layer) => isHeard(part, layer, control) && controlsIn(layer).includes(control))
    if (own.length === 1 && carryOver(own[0], control, merged)) continue
    for (const stack of stackOf(control)) {
      if (!stack.channel.sources.some(({ layer }) => own.includes(layer))) continue
      const samples = flattened(stack, layers, merged, assets)
      if (merged.kind === 'keys') merged.tracks.push(trackOf(stack.ref, samples))
      else merged.spans.push(...spansOf(stack.ref, samples, assets))
      stacks.push(stack)
    }
  }
  const result = editPart(document, actor, (draft) => {
    const kept = controlsIn(merged).length > 0 ? [merged] : []
    draft.layers = part.layers.toSpliced(part.layers.indexOf(layers[0]), layers.length, ...kept)
  })
  for (const stack of stacks) checkSamePose(stack, evaluatedAt(result, actor, 0, assets).control(stack.ref.control))
  return result
}

/** A control that only one layer has keeps its own keys or raw samples, if they will play the same. */
function carryOver(layer: Layer, control: string, merged: Layer): boolean {
  if (layer.weight < 1 || layer.blend !== merged.blend || layer.fadeSeconds !== merged.fadeSeconds) return false
  if (layer.kind === 'keys' && merged.kind === 'keys')
    merged.tracks.push(...layer.tracks.filter((track) => track.control === control))
  else if (layer.kind === 'take' && merged.kind === 'take' && layer.isPunched === merged.isPunched)
    merged.spans.push(...layer.spans.filter((span) => span.control === control))
  else return false
  return true
}

function stacksOf(document: ProjectDocument, actor: Actor, assets: Assets): (control: string) => Stack[] {
  const clip = currentClipOf(document)
  const scene = new SceneEvaluator(document, clip, assets)
  const evaluator = scene.actorNamed(actor.name)
  const { part } = evaluator
  const clipSeconds = durationOf(clip, document, assets)
  const baseSeconds = baseAnimationOf(part, actor, assets)?.duration ?? 0
  return (control) =>
    evaluator.control(control).channels.map((name) => {
      const channel = evaluator.control(control)[name]
      const known = new Map<number, number[]>()
      const bareAt = (time: number): number[] =>
        remembered(known, time, () => {
          scene.evaluateWithControls(time)
          return [...channel.bare]
        })
      return { part, ref: { control, channel: name }, channel, bareAt, clipSeconds, baseSeconds }
    })
}

function trackOf(ref: ChannelRef, { times, values }: Flattened): KeyTrack {
  const keys = fitTrack({ times, values, width: CHANNEL_WIDTHS[ref.channel] }, TOLERANCES[ref.channel] / 2)
  return { ...ref, keys, ...(times[0] > 0 && { start: times[0] }) }
}

/** The fades are in the samples, so the span is cut. A last sample of its own then holds. */
function spansOf({ control, channel }: ChannelRef, { times, values, holds }: Flattened, assets: Assets): Span[] {
  const spanFrom = (first: number, isCut: boolean): Span => {
    const [start, end] = [times[first], times[times.length - 1]]
    const seconds = assets.addSamples(Float32Array.from(times.slice(first), (time) => time - start))
    const played = assets.addSamples(Float32Array.from(values.slice(first * CHANNEL_WIDTHS[channel])))
    return {
      control,
      start,
      end,
      times: seconds,
      tracks: [{ channel, played, raw: played }],
      gaps: [],
      isCut,
      ...CUT_ENDS,
    }
  }
  const cut = spanFrom(0, true)
  if (!holds) return [cut]
  // Offsets would count twice at a time that both had.
  const untilHold = times.length > 1 ? [{ ...cut, end: cut.end - 1e-9 }] : []
  return [...untilHold, spanFrom(times.length - 1, false)]
}

function checkSamePose(stack: Stack, after: Record<ChannelName, Stack['channel']>): void {
  const { ref, channel, clipSeconds } = stack
  // Between the samples, where a miss would be at its worst, and where no jump falls.
  for (const time of sampleTimes([], Math.min(0.0037, clipSeconds), clipSeconds).filter((_, i) => i % 4 === 0)) {
    const [was, is] = [channel, after[ref.channel]].map(({ sources }) => foldedAt(sources, time, stack))
    const miss = was.length === 4 ? quat.getAngle(was, is) : Math.hypot(...was.map((number, i) => number - is[i]))
    if (miss > TOLERANCES[ref.channel])
      throw new Error(`That would change ${ref.control} at ${time.toFixed(2)} s. Merge the layers above it first.`)
  }
}
