// A take, turned into keys.
import { z } from 'zod'
import { fittingTrack } from '../curves/fit-track.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { numberField } from '../document/fields.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type Layer, newKeyLayer } from '../document/layer.ts'
import { LIMITS } from '../document/limits.ts'
import { currentClipOf, durationOf } from '../document/queries.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { remembered } from '../math/remembered.ts'
import { finished, type Work } from '../math/work.ts'
import { type ChosenLayer, chosenSpanFields, chosenSpans, type SpanChoice } from './chosen-spans.ts'
import { defineCommand, edit } from './context.ts'
import { takeAsPlayed } from './take-as-played.ts'
import { storedTolerance } from './tolerances.ts'

export const DEFAULT_TOLERANCE_METRES = 0.005

/** Tracks that end alike can share a layer. By the fade of that layer. */
type TracksByFade = Map<number, KeyTrack[]>
type Reduced = ChosenLayer & { byFade: TracksByFade }

/** For each project, so that keys which have been counted a little at a time need not be fitted again all at once. */
const latest = new WeakMap<Assets, { document: ProjectDocument; request: string; reduced: Reduced[] }>()

/** Puts layers of keys in the place of a take, or of one control of it. */
export const reduceTake = defineCommand(
  z.strictObject({
    ...chosenSpanFields,
    tolerance: numberField(0.00001, 1, 'metres').default(DEFAULT_TOLERANCE_METRES),
  }),
  (document, { tolerance, ...choice }, assets) => {
    const layersByPart = currentClipOf(document).parts.map(({ layers }) => layers)
    const reduced = finished(reducing(document, choice, tolerance, assets))
    // From the top down, so that those still to come keep their places.
    for (const { partIndex, layerIndex, layer, spans, byFade } of reduced.toReversed()) {
      const { blend, weight, isMuted, isSolo, mask, lapOf } = layer
      const kept = layer.spans.filter((span) => !spans.includes(span))
      const made: Layer[] = kept.length > 0 ? [{ ...layer, spans: kept }] : []
      const name = `${layer.name.slice(0, LIMITS.nameLength - 20)} keys`
      for (const [fadeSeconds, tracks] of byFade) {
        const keys = newKeyLayer([...layersByPart[partIndex], ...made], blend, tracks, name)
        made.push({ ...keys, weight, isMuted, isSolo, mask, fadeSeconds, lapOf })
      }
      layersByPart[partIndex] = layersByPart[partIndex].toSpliced(layerIndex, 1, ...made)
    }
    return edit(document, (draft) => {
      for (const [index, part] of currentClipOf(draft).parts.entries()) part.layers = layersByPart[index]
    })
  },
)

/** How many keys `reduceTake` would make. Those of a control's channels that fall at one time are each counted. */
export function* countingKeys(
  document: ProjectDocument,
  choice: SpanChoice,
  tolerance: number,
  assets: Assets,
): Work<number> {
  const reduced = yield* reducing(document, choice, tolerance, assets)
  return reduced
    .flatMap(({ byFade }) => [...byFade.values()].flat())
    .reduce((count, { keys }) => count + keys.length, 0)
}

function* reducing(document: ProjectDocument, choice: SpanChoice, tolerance: number, assets: Assets): Work<Reduced[]> {
  const request = JSON.stringify([choice.take, choice.actor, choice.control, tolerance])
  const known = latest.get(assets)
  if (known?.document === document && known.request === request) return known.reduced
  const reduced: Reduced[] = []
  for (const chosen of chosenSpans(document, choice, assets)) {
    reduced.push({ ...chosen, byFade: yield* fittingTracks(document, chosen, tolerance, assets) })
  }
  latest.set(assets, { document, request, reduced })
  return reduced
}

function* fittingTracks(
  document: ProjectDocument,
  chosen: ChosenLayer,
  tolerance: number,
  assets: Assets,
): Work<TracksByFade> {
  const { partIndex, layerIndex } = chosen
  const clip = currentClipOf(document)
  const part = clip.parts[partIndex]
  // A take that is silent is fitted as it would play.
  const isSolo = part.layers.some((other) => other.isSolo)
  const layer = { ...chosen.layer, isMuted: false, isSolo, mask: [], weight: chosen.layer.weight || 1 }
  const heard = { ...clip, parts: clip.parts.with(partIndex, { ...part, layers: part.layers.with(layerIndex, layer) }) }
  const clipSeconds = durationOf(heard, document, assets)
  const scene = new SceneEvaluator(document, heard, assets)
  const evaluator = scene.actorNamed(part.actor)
  const evaluate = (time: number): void => scene.evaluateWithControls(time)
  const byFade: TracksByFade = new Map()
  for (const name of new Set(chosen.spans.map(({ control }) => control))) {
    const control = evaluator.control(name)
    for (const channelName of control.channels) {
      const channel = control[channelName]
      const spans = chosen.spans.filter(
        (span) => span.control === name && span.tracks.some((track) => track.channel === channelName),
      )
      if (spans.length === 0) continue
      const sources = channel.sources.filter((source) => source.layer === layer)
      const played = yield* takeAsPlayed({ channel, sources, spans, clipSeconds, evaluate }, assets)
      evaluate(spans[0].start)
      const keys = yield* fittingTrack(played, storedTolerance(evaluator, control, channelName, tolerance))
      const start = keys[0].time
      remembered(byFade, played.fadeSeconds, () => []).push({
        control: name,
        channel: channelName,
        keys,
        ...(start > 0 && { start }),
      })
    }
  }
  return byFade
}
