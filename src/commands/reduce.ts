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

/** Puts layers of keys in the place of a take, or of one control of it. */
export const reduceTake = defineCommand(
  z.strictObject({
    ...chosenSpanFields,
    tolerance: numberField(0.00001, 1, 'metres').default(DEFAULT_TOLERANCE_METRES),
  }),
  (document, { tolerance, ...choice }, assets) => {
    const layersByPart = currentClipOf(document).parts.map(({ layers }) => layers)
    // From the top down, so that those still to come keep their places.
    for (const chosen of chosenSpans(document, choice, assets).reverse()) {
      const { partIndex, layerIndex, layer, spans } = chosen
      const { blend, weight, isMuted, isSolo, mask } = layer
      const kept = layer.spans.filter((span) => !spans.includes(span))
      const made: Layer[] = kept.length > 0 ? [{ ...layer, spans: kept }] : []
      const name = `${layer.name.slice(0, LIMITS.nameLength - 20)} keys`
      for (const [fadeSeconds, tracks] of finished(fittingTracks(document, chosen, tolerance, assets))) {
        const keys = newKeyLayer([...layersByPart[partIndex], ...made], blend, tracks, name)
        made.push({ ...keys, weight, isMuted, isSolo, mask, fadeSeconds })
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
  let count = 0
  for (const chosen of chosenSpans(document, choice, assets)) {
    const tracks = yield* fittingTracks(document, chosen, tolerance, assets)
    for (const { keys } of [...tracks.values()].flat()) count += keys.length
  }
  return count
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
