// The layers of a part, as they bear on one channel of one control.
import { quat } from 'gl-matrix'
import { type Key, SAME_TIME, sampleKeys } from '../curves/keys.ts'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { KeyLayer, Part } from '../document/document.ts'
import { lastTimeOf } from '../document/queries.ts'
import { smoothstep } from '../math/scalar.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'

/** A take eases in just before its first sample and out just after its last, so that every sample plays as recorded. */
const TAKE_FADE_SECONDS = 0.25

export interface Source {
  /** Changes the value that the layers below gave into the value that this one gives. */
  apply(time: number, valueInActor: number[]): void
}

const sampled = [0, 0, 0, 0]

class KeySource implements Source {
  private readonly keys: readonly Key[]
  private readonly blend: KeyLayer['blend']

  constructor(keys: readonly Key[], blend: KeyLayer['blend']) {
    this.keys = keys
    this.blend = blend
  }

  apply(time: number, value: number[]): void {
    sampleKeys(this.keys, time, this.blend === 'replace' ? value : sampled)
    if (this.blend === 'replace') return
    if (value.length === 4) quat.multiply(value, sampled, value)
    else for (let i = 0; i < value.length; i++) value[i] += sampled[i]
  }
}

class SpanSource implements Source {
  private readonly track: SampledTrack
  private readonly start: number
  private readonly fadeInFrom: number
  private readonly fadeOutFrom: number

  constructor(track: SampledTrack, start: number, fadeInFrom: number, fadeOutFrom: number) {
    this.track = track
    this.start = start
    this.fadeInFrom = fadeInFrom
    this.fadeOutFrom = fadeOutFrom
  }

  apply(time: number, value: number[]): void {
    const weight =
      smoothstep(this.fadeInFrom, this.start, time) -
      smoothstep(this.fadeOutFrom, this.fadeOutFrom + TAKE_FADE_SECONDS, time)
    if (weight === 0) return
    sampleTrack(this.track, time - this.start, sampled, 0)
    if (value.length === 4) quat.normalize(value, quat.slerp(value, value, sampled, weight))
    else for (let i = 0; i < value.length; i++) value[i] += (sampled[i] - value[i]) * weight
  }
}

/** From the bottom up. `baseSeconds` is how long the imported clip under them moves. */
export function sourcesOf(
  part: Part,
  control: string,
  channel: ChannelName,
  baseSeconds: number,
  assets: Assets,
): Source[] {
  const sources: Source[] = []
  let movesUntil = baseSeconds
  for (const layer of part.layers) {
    if (layer.kind === 'keys') {
      const track = layer.tracks.find((other) => other.control === control && other.channel === channel)
      if (!track) continue
      sources.push(new KeySource(track.keys, layer.blend))
      movesUntil = Math.max(movesUntil, lastTimeOf(track.keys))
      continue
    }
    let lastEnd = Number.NEGATIVE_INFINITY
    for (const { start, end, times, tracks } of layer.spans.filter((span) => span.control === control)) {
      const played = tracks.find((other) => other.channel === channel)?.played
      if (!played) continue
      const track: SampledTrack = {
        times: assets.samples(times),
        values: assets.samples(played),
        width: CHANNEL_WIDTHS[channel],
        interpolation: 'linear',
      }
      // Taking a control again must not ease over what the same take has just recorded of it.
      const fadeInFrom = Math.max(start - TAKE_FADE_SECONDS, lastEnd <= start ? lastEnd : Number.NEGATIVE_INFINITY)
      // A control stays where it was let go, unless there is more motion below to go back to.
      const fadeOutFrom = movesUntil > end + SAME_TIME ? end : Number.POSITIVE_INFINITY
      sources.push(new SpanSource(track, start, fadeInFrom, fadeOutFrom))
      lastEnd = end
      movesUntil = Math.max(movesUntil, end)
    }
  }
  return sources
}
