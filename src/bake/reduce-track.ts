import { STRAIGHT_BLEND_COSINE } from '../curves/sampled-track.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import type { BakedTrack } from './baked-track.ts'
import { blendTurns, chordLagRadians, shareOnChord, turnCosine } from './blends.ts'
import { furthestFit, isOffBetween } from './furthest-fit.ts'
import type { Load, SampleWindow } from './sample-window.ts'

/** Near a half turn between keys, readers disagree on which way round to go. */
const LEAST_KEY_COSINE = 0.1

const local = new Float64Array(LOCAL_SIZE)

/**
 * Adds keys after the window's first sample, as far apart as keeps the node's load inside each sample's budget. The
 * chord's lag is paid from that too, at `reachMetres`, which is as far as anything under the node gets from it.
 */
export function reduceTrack(
  window: SampleWindow,
  track: BakedTrack,
  load: Load,
  reachMetres: number,
  budgetsMetres: Float64Array,
): void {
  const { keyTimes, locals } = window
  const span = new Span(window, track, reachMetres)
  const { offset } = LOCAL_PARTS[track.part]

  const isOff = (sample: number): boolean => {
    const at = window.poseAt(sample) + track.node * LOCAL_SIZE
    for (let i = 0; i < LOCAL_SIZE; i++) local[i] = locals[at + i]
    span.play(sample, local, offset)
    return window.errorWith(local, sample, track.node, load) + span.lagMetres > budgetsMetres[sample]
  }
  const fits = (from: number, to: number): boolean => {
    span.set(from, to)
    if (span.cosine < LEAST_KEY_COSINE || isOffBetween(from, to, isOff)) return false
    return span.lagMetres === 0 || !(isOff(from) || isOff(to))
  }

  const lagBySample = new Float64Array(window.count)
  for (let from = 0, length = 1; from < window.count - 1; from += length) {
    const to = furthestFit(from, length, window.count - 1, fits)
    length = to - from
    // From one sample to the next, the lag is part of the stray.
    if (length > 1) {
      span.set(from, to)
      for (let sample = from + 1; sample < to; sample++)
        span.play(sample, locals, window.poseAt(sample) + track.localAt)
      for (let sample = from; sample <= to; sample++)
        lagBySample[sample] = Math.max(lagBySample[sample], span.lagMetres)
    }
    track.addKey(keyTimes[to], locals, window.poseAt(to))
  }
  window.addLag(track.node, lagBySample)
}

/** One part of a node between two samples, as glTF plays it. */
class Span {
  cosine = 1
  lagMetres = 0
  private arcRadians = 0
  private from = 0
  private to = 0
  private readonly window: SampleWindow
  private readonly track: BakedTrack
  private readonly reachMetres: number

  constructor(window: SampleWindow, track: BakedTrack, reachMetres: number) {
    this.window = window
    this.track = track
    this.reachMetres = reachMetres
  }

  set(from: number, to: number): void {
    const { window, track } = this
    this.from = from
    this.to = to
    if (track.width !== 4) return
    const { locals } = window
    this.cosine = turnCosine(locals, window.poseAt(from) + track.localAt, locals, window.poseAt(to) + track.localAt)
    this.arcRadians = this.cosine < STRAIGHT_BLEND_COSINE ? Math.acos(this.cosine) : 0
    this.lagMetres = chordLagRadians(this.cosine) * this.reachMetres
  }

  play(sample: number, out: Float64Array, outAt: number): void {
    const { window, track, from, to, arcRadians } = this
    const { keyTimes, locals } = window
    const fromAt = window.poseAt(from) + track.localAt
    const toAt = window.poseAt(to) + track.localAt
    const share = (keyTimes[sample] - keyTimes[from]) / (keyTimes[to] - keyTimes[from])
    if (track.width === 4)
      blendTurns(locals, fromAt, locals, toAt, arcRadians > 0 ? shareOnChord(share, arcRadians) : share, out, outAt)
    else
      for (let i = 0; i < 3; i++) out[outAt + i] = locals[fromAt + i] + (locals[toAt + i] - locals[fromAt + i]) * share
  }
}
