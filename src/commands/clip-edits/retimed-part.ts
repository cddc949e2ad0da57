// Everything in a part, moved in time.
import { SAME_TIME } from '../../curves/keys.ts'
import type { Assets } from '../../document/assets.ts'
import { type Retiming, retimed, sourceTime } from '../../document/base-edit.ts'
import type { Actor, ModeTrack, Part, Pin } from '../../document/document.ts'
import { LONGEST_EASE_SECONDS } from '../../document/document-schema.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import type { Layer } from '../../document/layer.ts'
import { LIMITS } from '../../document/limits.ts'
import { isEndless, isHeard, modeAt, rangesOf } from '../../document/queries.ts'
import { CLEAN_UP_LIMITS, type Span } from '../../document/span.ts'
import { retimedTrack } from '../../evaluate/edited-track.ts'
import { easesOf, placeAt } from '../../evaluate/fastening.ts'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { CHAIN_MODES, CHANNEL_WIDTHS, type ChannelName } from '../../rig/controls.ts'
import { retimedLinks } from './links.ts'
import { retimedKeys } from './retimed-keys.ts'

type Range = { from: number; to: number }

export function retimedPart(part: Part, actor: Actor, retiming: Retiming, clipSeconds: number, assets: Assets): Part {
  const retimingOf = (layer: Layer) => {
    const silent = silentRetiming(part, layer, retiming, clipSeconds)
    return (control: string) => (isHeard(part, layer, control) ? retiming : silent)
  }
  return {
    ...part,
    ...(part.baseAnimation !== null && { baseEdits: [...(part.baseEdits ?? []), { kind: 'time', ...retiming }] }),
    layers: part.layers.flatMap((layer) => retimedLayer(layer, retiming, retimingOf(layer), assets)),
    modes: part.modes.flatMap((track) => retimedModes(track, retiming)),
    pins: part.pins.flatMap((pin) => retimedPin(pin, retiming)).sort((a, b) => a.from - b.from),
    links: retimedLinks(part.links, retiming, actor, assets),
  }
}

/** What is not heard can outlast the clip. Nobody has seen that tail, so an edit of the clip does not cut it. */
function silentRetiming(part: Part, layer: Layer, retiming: Retiming, clipSeconds: number): Retiming {
  const silent = rangesOf(layer).filter(({ control }) => !isHeard(part, layer, control))
  const last = Math.max(...silent.map(({ end }) => end))
  if (last <= clipSeconds + SAME_TIME) return retiming
  if (stretchOf(retiming) < 0) {
    // There is no time before zero for the tail, so it is turned round where it lies.
    const seconds = Math.min(...silent.map(({ start }) => start)) + last
    return { from: seconds, to: 0, seconds }
  }
  // Laps stand in for each other, and choosing one must not take a trim back.
  if (layer.lapOf !== null && retiming.to < clipSeconds - SAME_TIME) return retiming
  return { from: retiming.from, to: sourceTime(retiming, LIMITS.clipSeconds), seconds: LIMITS.clipSeconds }
}

/** Negative where time runs backwards. */
const stretchOf = ({ from, to, seconds }: Retiming): number => seconds / (to - from)

/** What is left of a range, in the times of before. */
function keptOf(range: Range, { from, to }: Retiming): Range | null {
  const kept = { from: Math.max(range.from, Math.min(from, to)), to: Math.min(range.to, Math.max(from, to)) }
  return kept.to - kept.from > SAME_TIME || (range.from === range.to && kept.from === kept.to) ? kept : null
}

function moved({ from, to }: Range, retiming: Retiming): Range {
  const [a, b] = [from, to].map((time) => clamp(retimed(retiming, time), 0, retiming.seconds))
  return { from: Math.min(a, b), to: Math.max(a, b) }
}

function retimedLayer(
  layer: Layer,
  retiming: Retiming,
  retimingOf: (control: string) => Retiming,
  assets: Assets,
): Layer[] {
  const fadeSeconds = Math.min(layer.fadeSeconds * Math.abs(stretchOf(retiming)), LONGEST_EASE_SECONDS)
  if (layer.kind === 'keys') {
    const tracks = layer.tracks.flatMap((track) => retimedKeyTrack(track, retimingOf(track.control)))
    return tracks.length > 0 || layer.tracks.length === 0 ? [{ ...layer, fadeSeconds, tracks }] : []
  }
  const spans = layer.spans.flatMap((span) => retimedSpan(span, retimingOf(span.control), assets))
  return spans.length > 0 ? [{ ...layer, fadeSeconds, spans: stretchOf(retiming) < 0 ? spans.reverse() : spans }] : []
}

function retimedKeyTrack({ start = 0, ...track }: KeyTrack, retiming: Retiming): KeyTrack[] {
  const begins = stretchOf(retiming) > 0 ? retimed(retiming, start) : 0
  if (begins > retiming.seconds) return []
  return [{ ...track, keys: retimedKeys(track.keys, retiming), ...(begins > 0 && { start: begins }) }]
}

function retimedSpan(span: Span, retiming: Retiming, assets: Assets): Span[] {
  const kept = keptOf({ from: span.start, to: span.end }, retiming)
  if (!kept) return []
  const { from: start, to: end } = moved(kept, retiming)
  if (span.start === span.end) return [{ ...span, start, end, gaps: [] }]
  const stretch = stretchOf(retiming)
  const [from, to] = (stretch > 0 ? [kept.from, kept.to] : [kept.to, kept.from]).map((time) => time - span.start)
  const cut = (id: string, channel: ChannelName) =>
    retimedTrack(
      {
        times: assets.samples(span.times),
        values: assets.samples(id),
        width: CHANNEL_WIDTHS[channel],
        interpolation: 'linear',
      },
      { from, to, seconds: end - start },
    )
  const tracks = span.tracks.map(({ channel, played, raw }) => {
    const id = assets.addSamples(cut(played, channel).values)
    return { channel, played: id, raw: raw === played ? id : assets.addSamples(cut(raw, channel).values) }
  })
  const gaps = span.gaps.flatMap((gap) => keptOf(gap, retiming) ?? []).map((gap) => moved(gap, retiming))
  const times = assets.addSamples(cut(span.tracks[0].played, span.tracks[0].channel).times)
  const ends = [
    kept.from - span.start > SAME_TIME ? 'cut' : span.startsWith,
    span.end - kept.to > SAME_TIME ? 'cut' : span.endsWith,
  ] as const
  const [startsWith, endsWith] = stretch > 0 ? ends : ends.toReversed()
  const result: Span = {
    ...span,
    start,
    end,
    startsWith,
    endsWith,
    times,
    tracks,
    gaps: gaps.sort((a, b) => a.from - b.from),
  }
  if (span.cleanUp) {
    const { cleanUp } = span
    const [softenSeconds, twitchSeconds] = (['softenSeconds', 'twitchSeconds'] as const).map((name) =>
      Math.min(cleanUp[name] * Math.abs(stretch), CLEAN_UP_LIMITS[name]),
    )
    result.cleanUp = { ...cleanUp, softenSeconds, twitchSeconds }
  }
  return [result]
}

function retimedModes(track: ModeTrack, retiming: Retiming): ModeTrack[] {
  const sense = Math.sign(stretchOf(retiming))
  const edges = [retiming.from, ...track.switches.map(({ time }) => time)]
    // A switch takes effect a hair before its time, and backwards must take effect a hair after.
    .map((time, index) => ({
      time: retimed(retiming, time) + (sense < 0 && index > 0 ? 3 * SAME_TIME : 0) + 0,
      mode: modeAt(track.kind, track.switches, time - (sense < 0 && index > 0 ? 2 * SAME_TIME : 0)),
    }))
    .filter(({ time }, index) => index === 0 || (time > SAME_TIME && time <= retiming.seconds + SAME_TIME))
    .sort((a, b) => a.time - b.time)
  const switches = edges.filter(({ mode }, index) => mode !== (edges[index - 1]?.mode ?? CHAIN_MODES[track.kind][0]))
  return switches.length > 0 ? [{ ...track, switches }] : []
}

function retimedPin(pin: Pin, retiming: Retiming): Pin[] {
  const kept = keptOf(pin, retiming)
  if (!kept) return []
  const stretch = stretchOf(retiming)
  const eases = easesOf(pin).map((seconds) => Math.min(seconds * Math.abs(stretch), LONGEST_EASE_SECONDS))
  const [easeIn, easeOut] = stretch > 0 ? eases : eases.reverse()
  const position: Vec3 = [...placeAt(pin, stretch > 0 ? kept.from : kept.to)]
  const velocity = pin.velocity?.map((speed) => speed / stretch + 0) as Vec3 | undefined
  const range = { ...moved(kept, retiming), ...(isEndless(pin) && stretch > 0 && { to: pin.to }) }
  return [{ ...pin, ...range, easeIn, easeOut, position, ...(velocity && { velocity }) }]
}
