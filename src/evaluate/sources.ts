// The layers of a part, as they bear on one channel of one control.
import { quat } from 'gl-matrix'
import { indexAtOrBefore, type Key, SAME_TIME, sampleKeys } from '../curves/keys.ts'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { ModeSwitch, Part } from '../document/document.ts'
import type { KeyLayer } from '../document/layer.ts'
import { lastTimeOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import { blendToward } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'

/** A take eases in just before its first sample and out just after its last, so that every sample plays as recorded. */
const TAKE_FADE_SECONDS = 0.25

export interface Source {
  /** Changes the value that the layers below gave into the value that this one gives. */
  apply(time: number, stored: number[]): void
}

const sampled = [0, 0, 0, 0]

class KeySource implements Source {
  private readonly keys: readonly Key[]
  private readonly blend: KeyLayer['blend']
  private readonly start: number

  constructor(keys: readonly Key[], blend: KeyLayer['blend'], start: number) {
    this.keys = keys
    this.blend = blend
    this.start = start
  }

  apply(time: number, value: number[]): void {
    if (time < this.start - SAME_TIME) return
    const keyed = this.blend === 'replace' ? value : sampled
    sampleKeys(this.keys, time, keyed)
    // The key that splits a smooth turn is not of unit length.
    if (value.length === 4) quat.normalize(keyed, keyed)
    if (this.blend === 'replace') return
    if (value.length === 4) quat.multiply(value, sampled, value)
    else for (let i = 0; i < value.length; i++) value[i] += sampled[i]
  }
}

class SpanSource implements Source {
  private readonly track: SampledTrack
  private readonly span: Span
  private readonly fadeInFrom: number
  private readonly fadeOutTo: number

  constructor(track: SampledTrack, span: Span, fadeInFrom: number, fadeOutTo: number) {
    this.track = track
    this.span = span
    this.fadeInFrom = fadeInFrom
    this.fadeOutTo = fadeOutTo
  }

  apply(time: number, value: number[]): void {
    const { start, end } = this.span
    // A fade that ends at infinity never gets under way.
    const weight = time < start ? smoothstep(this.fadeInFrom, start, time) : 1 - smoothstep(end, this.fadeOutTo, time)
    if (weight === 0) return
    sampleTrack(this.track, time - start, sampled, 0)
    blendToward(value, sampled, weight)
  }
}

/** When a span has any effect. A control stays where it was let go, unless there is more motion below to go back to. */
export function reachOf(
  { start, end, isCut }: Span,
  movesBelowUntil: number,
): { fadeInFrom: number; fadeOutTo: number } {
  if (isCut) return { fadeInFrom: start, fadeOutTo: end }
  const fadeOutTo = movesBelowUntil > end + SAME_TIME ? end + TAKE_FADE_SECONDS : Infinity
  return { fadeInFrom: start - TAKE_FADE_SECONDS, fadeOutTo }
}

/** What lies under a control's layers. */
export interface Backdrop {
  /** How long the imported clip moves it. */
  baseSeconds: number
  /** The IK/FK switches that give it a say. A take that begins after one does not ease in across it. */
  solveSwitches: readonly ModeSwitch[]
}

/** From the bottom up. */
export function sourcesOf(
  part: Part,
  control: string,
  channel: ChannelName,
  { baseSeconds, solveSwitches }: Backdrop,
  assets: Assets,
): Source[] {
  const switchBefore = (time: number): number => solveSwitches[indexAtOrBefore(solveSwitches, time)]?.time ?? -Infinity
  const sources: Source[] = []
  let movesUntil = baseSeconds
  for (const layer of part.layers) {
    if (layer.kind === 'keys') {
      const track = layer.tracks.find((other) => other.control === control && other.channel === channel)
      if (!track) continue
      sources.push(new KeySource(track.keys, layer.blend, track.start ?? -Infinity))
      movesUntil = Math.max(movesUntil, lastTimeOf(track.keys))
      continue
    }
    let lastEnd = Number.NEGATIVE_INFINITY
    for (const span of layer.spans.filter((each) => each.control === control)) {
      const { start, end, times, tracks } = span
      const played = tracks.find((other) => other.channel === channel)?.played
      if (!played) continue
      const track: SampledTrack = {
        times: assets.samples(times),
        values: assets.samples(played),
        width: CHANNEL_WIDTHS[channel],
        interpolation: 'linear',
      }
      const reach = reachOf(span, movesUntil)
      // Taking a control again must not ease over what the same take has just recorded of it.
      const fadeInFrom = Math.max(reach.fadeInFrom, lastEnd <= start ? lastEnd : -Infinity, switchBefore(start))
      sources.push(new SpanSource(track, span, fadeInFrom, reach.fadeOutTo))
      lastEnd = end
      movesUntil = Math.max(movesUntil, end)
    }
  }
  return sources
}
