import { z } from 'zod'
import { type CleanUp, cleaningSamples, type Gap, isSameCleanUp, timesThroughGaps } from '../curves/clean-up.ts'
import { sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import { currentClipOf } from '../document/queries.ts'
import { cleanUpSchema, type Span } from '../document/span.ts'
import { CHANNEL_WIDTHS } from '../rig/controls.ts'
import { chosenSpanFields, chosenSpans } from './chosen-spans.ts'
import { defineCommand, edit } from './context.ts'
import { givenOf } from './edit-rig.ts'

export const DEFAULT_CLEAN_UP: CleanUp = { strength: 1, softenSeconds: 0, twitchSeconds: 0.12, curvesGaps: true }

/** Changes the clean-up of a take, or of one control of it. A setting that is not given stays as it is. */
export const cleanUp = defineCommand(
  z.strictObject({ ...chosenSpanFields, ...cleanUpSchema.partial().shape }),
  (document, { take, actor, control, ...given }, assets) => {
    const changes = givenOf(given)
    const chosen = chosenSpans(document, { take, actor, control }, assets)
    return edit(document, (draft) => {
      for (const { partIndex, layerIndex, layer, spans } of chosen) {
        const changed = layer.spans.map((span) => {
          const settings = { ...DEFAULT_CLEAN_UP, ...span.cleanUp, ...changes }
          const isSame = span.cleanUp && isSameCleanUp(settings, span.cleanUp)
          return spans.includes(span) && !isSame ? cleanedSpan(span, assets, settings) : span
        })
        if (changed.some((span, i) => span !== layer.spans[i]))
          currentClipOf(draft).parts[partIndex].layers[layerIndex] = { ...layer, spans: changed }
      }
    })
  },
)

/** The span, playing its raw samples cleaned up. Those are kept, so it can be cleaned up again in another way. */
export function cleanedSpan(span: Span, assets: Assets, cleanUp: CleanUp = DEFAULT_CLEAN_UP): Span {
  const gaps = span.gaps.map(({ from, to }) => ({ from: from - span.start, to: to - span.start }))
  const { times, tracks } = withSamplesInGaps(span, gaps, assets)
  const { startsWith, endsWith } = span
  const how = JSON.stringify([times, gaps, startsWith, endsWith, Object.entries(cleanUp).sort()])
  // History holds only this recipe for each setting that was tried, and none of the samples.
  const cleaned = tracks.map(({ channel, raw }) => {
    const samples = { times: assets.samples(times), values: assets.samples(raw), width: CHANNEL_WIDTHS[channel] }
    const played = assets.addDerivedSamples(raw, how, () =>
      cleaningSamples({ ...samples, startsWith, endsWith }, gaps, cleanUp),
    )
    return { channel, played, raw }
  })
  return { ...span, times, tracks: cleaned, cleanUp }
}

/** The raw samples that are added lie on a straight line, and nothing reads them. */
function withSamplesInGaps(span: Span, gaps: Gap[], assets: Assets): Pick<Span, 'times' | 'tracks'> {
  const times = assets.samples(span.times)
  const filled = gaps.length > 0 ? timesThroughGaps(times, gaps) : times
  if (filled === times) return span
  const tracks = span.tracks.map((track) => {
    const width = CHANNEL_WIDTHS[track.channel]
    const source = { times, values: assets.samples(track.raw), width, interpolation: 'linear' } as const
    const values = new Float32Array(filled.length * width)
    for (const [sample, time] of filled.entries()) sampleTrack(source, time, values, sample * width)
    return { ...track, raw: assets.addSamples(values) }
  })
  return { times: assets.addSamples(filled), tracks }
}
