// The layers of a part, as they bear on one channel of one control.
import { quat } from 'gl-matrix'
import { KeyCurve } from '../curves/key-curve.ts'
import { indexAtOrBefore, SAME_TIME } from '../curves/keys.ts'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { ModeSwitch, Part } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type Layer, TAKE_FADE_SECONDS, type TakeLayer } from '../document/layer.ts'
import { isHeard, lastTimeOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import { blendToward, copyNumbers, newQuat } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'

/** When keys or a span have any effect, and when they have it in full. */
interface Reach {
  fadeInFrom: number
  fullFrom: number
  fullTo: number
  fadeOutTo: number
}

const sampled = newQuat()
const NO_TURN = newQuat()

/** One track of keys, or one span of a take. */
export abstract class Source {
  readonly layer: Layer
  readonly reach: Reach

  constructor(layer: Layer, reach: Reach) {
    this.layer = layer
    this.reach = reach
  }

  /** Writes its own value or offset. */
  abstract sample(time: number, out: number[]): void

  /** How much say it has, from 0 to 1. */
  weightAt(time: number): number {
    const { fadeInFrom, fullFrom, fullTo, fadeOutTo } = this.reach
    // A fade that ends at infinity never gets under way.
    const fade = time < fullFrom ? smoothstep(fadeInFrom, fullFrom, time) : 1 - smoothstep(fullTo, fadeOutTo, time)
    return fade * this.layer.weight
  }

  /** Changes the value that the layers below gave into the value that this one gives. */
  apply(time: number, value: number[]): void {
    const weight = this.weightAt(time)
    if (weight === 0) return
    this.sample(time, sampled)
    if (this.layer.blend === 'add') addOffset(value, sampled, weight)
    else if (weight < 1) blendToward(value, sampled, weight)
    else for (let i = 0; i < value.length; i++) value[i] = sampled[i]
  }
}

const partTurn = newQuat()

/** The offset that takes `from` to `value`, in place of `value`. */
export function toOffsetFrom(value: number[], from: readonly number[]): void {
  if (value.length === 4) quat.multiply(value, value, quat.conjugate(partTurn, from as number[]))
  else for (let i = 0; i < value.length; i++) value[i] -= from[i]
}

export function addOffset(value: number[], offset: readonly number[], weight: number): void {
  if (value.length !== 4) for (let i = 0; i < value.length; i++) value[i] += offset[i] * weight
  else {
    if (weight === 1) copyNumbers(partTurn, offset)
    else quat.normalize(partTurn, quat.slerp(partTurn, NO_TURN, offset as number[], weight))
    quat.multiply(value, partTurn, value)
  }
}

class KeySource extends Source {
  private readonly curve: KeyCurve
  private readonly isRotation: boolean

  constructor(layer: Layer, { keys, start }: KeyTrack) {
    const { fadeSeconds } = layer
    const begins = (start ?? -Infinity) - SAME_TIME
    const [fullFrom, fullTo] = fadeSeconds > 0 ? [keys[0].time - SAME_TIME, lastTimeOf(keys)] : [begins, Infinity]
    super(layer, {
      fadeInFrom: Math.max(fullFrom - fadeSeconds, begins),
      fullFrom: Math.max(fullFrom, begins),
      fullTo,
      fadeOutTo: fullTo + fadeSeconds,
    })
    this.curve = new KeyCurve(keys)
    this.isRotation = keys[0].value.length === 4
  }

  sample(time: number, out: number[]): void {
    this.curve.sample(time, out)
    // The key that splits a smooth turn is not of unit length.
    if (this.isRotation) quat.normalize(out, out)
  }
}

class SpanSource extends Source {
  private readonly track: SampledTrack
  readonly start: number

  constructor(layer: Layer, reach: Reach, track: SampledTrack, start: number) {
    super(layer, reach)
    this.track = track
    this.start = start
  }

  sample(time: number, out: number[]): void {
    sampleTrack(this.track, time, out, 0, this)
  }
}

/**
 * A take eases in just before its first sample and out just after its last, so that every sample plays as recorded.
 * A control stays where it was let go, unless there is more motion below to go back to.
 */
export function reachOf(
  { start, end, isCut }: Span,
  movesBelowUntil: number,
  { fadeSeconds = TAKE_FADE_SECONDS, isPunched = false }: Partial<TakeLayer> = {},
): Reach {
  if (isCut || isPunched) {
    const fade = isCut ? 0 : Math.min(fadeSeconds, (end - start) / 2)
    // Nothing comes before the start of a clip, to be eased from.
    return { fadeInFrom: start, fullFrom: start > 0 ? start + fade : start, fullTo: end - fade, fadeOutTo: end }
  }
  const fadeOutTo = movesBelowUntil > end + SAME_TIME ? end + fadeSeconds : Infinity
  return { fadeInFrom: start - fadeSeconds, fullFrom: start, fullTo: end, fadeOutTo }
}

/** What lies under a control's layers. */
export interface Backdrop {
  /** How long the imported clip moves it. */
  baseSeconds: number
  /** The IK/FK switches that give it a say. A take that begins after one does not ease in across it. */
  solveSwitches: readonly ModeSwitch[]
}

/** Those that are heard, from the bottom up. */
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
    if (!isHeard(part, layer, control)) continue
    if (layer.kind === 'keys') {
      const track = layer.tracks.find((other) => other.control === control && other.channel === channel)
      if (!track) continue
      sources.push(new KeySource(layer, track))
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
      const reach = reachOf(span, movesUntil, layer)
      // Taking a control again must not ease over what the same take has just recorded of it.
      reach.fadeInFrom = Math.max(reach.fadeInFrom, lastEnd <= start ? lastEnd : -Infinity, switchBefore(start))
      sources.push(new SpanSource(layer, reach, track, start))
      lastEnd = end
      movesUntil = Math.max(movesUntil, end)
    }
  }
  return sources
}
