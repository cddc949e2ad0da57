// What one take does to one channel, fades and all, as samples that a single track of keys can stand for.
import type { Samples } from '../curves/fit-target.ts'
import { JUMP_SECONDS } from '../curves/keys.ts'
import { firstAfter } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { Span } from '../document/span.ts'
import type { Channel } from '../evaluate/channel.ts'
import { Source } from '../evaluate/sources.ts'
import { blendToward, copyNumbers, NO_TURN } from '../math/geometry.ts'
import type { Work } from '../math/work.ts'

/** Shorter than a frame, so that keys are judged between a take's samples too. */
const LONGEST_STEP_SECONDS = 0.01
const MOST_STEPS_BETWEEN_SAMPLES = 2000
const SAMPLES_AT_A_TIME = 200

export interface PlayedTake extends Samples {
  /** What a layer of keys needs, to go on from the last sample as the take does. Zero holds it. */
  fadeSeconds: number
}

export interface TakeInScene {
  channel: Channel
  /** Its own, one for each span. */
  sources: readonly Source[]
  spans: readonly Span[]
  clipSeconds: number
  evaluate(time: number): void
}

/** Lies under a take, and notes what it is given. */
class Tap extends Source {
  readonly below: number[] = []
  sample(): void {}
  override apply(_time: number, value: number[]): void {
    this.below.splice(0, value.length, ...value)
  }
}

/** Where the take is fading, or has let go between two spans, the samples hold what lies under it. */
export function* takeAsPlayed(take: TakeInScene, assets: Assets): Work<PlayedTake> {
  const { channel, sources, spans } = take
  const { layer, reach } = sources[0]
  const width = channel.value.length
  const tap = new Tap(layer, reach)
  ;(channel.sources as Source[]).splice(channel.sources.indexOf(sources[0]), 0, tap)
  const { until, fadeSeconds } = endingOf(take)
  const [times, values]: number[][] = [[], []]
  const [below, value] = [[...channel.value], [...channel.value]]
  const note = (time: number, heard: readonly Source[]): void => {
    const isHidden = heard[0]?.weightAt(time) === layer.weight && (layer.weight === 1 || heard.length === 1)
    if (layer.blend === 'add' || isHidden) copyNumbers(below, NO_TURN)
    else {
      take.evaluate(time)
      // A control that has no say at this time, such as a target in FK, is given nothing.
      if (tap.below.length > 0) copyNumbers(below, tap.below.splice(0))
      else sources[0].sample(time, below)
    }
    copyNumbers(value, below)
    for (const source of heard) source.apply(time, value)
    // The layer of keys will apply the weight again.
    if (layer.weight < 1) blendToward(value, below, 1 - 1 / layer.weight)
    times.push(time)
    for (let i = 0; i < width; i++) values.push(value[i])
  }

  const edges = edgesOf(take, until)
  for (const [index, from] of edges.entries()) {
    note(from, heardAt(sources, from))
    const to = edges[index + 1]
    if (to === undefined) break
    const middle = (from + to) / 2
    const span = spans.findLast(({ start, end }) => start < middle && middle < end)
    const heard = heardAt(sources, middle)
    for (const time of timesBetween(from, to, span, assets)) {
      note(time, heard)
      if (times.length % SAMPLES_AT_A_TIME === 0) yield
    }
  }
  return { times, values, width, fadeSeconds }
}

function heardAt(sources: readonly Source[], time: number): Source[] {
  const heard = sources.filter((source) => source.weightAt(time) > 0)
  const hiding = heard.findLastIndex((source) => source.layer.blend === 'replace' && source.weightAt(time) === 1)
  return heard.slice(Math.max(hiding, 0))
}

function endingOf({ sources, spans, clipSeconds }: TakeInScene): { until: number; fadeSeconds: number } {
  const lastEnd = Math.max(...spans.map(({ end }) => end))
  const fadeEnds = sources.map(({ reach }) => reach.fadeOutTo)
  const until = Math.max(lastEnd, ...fadeEnds.filter(Number.isFinite))
  if (lastEnd >= clipSeconds) return { until: lastEnd, fadeSeconds: 0 }
  if (fadeEnds.includes(Infinity))
    return { until: until > lastEnd ? until : lastEnd + jumpAfter(sources, lastEnd), fadeSeconds: 0 }
  // The layer's own fade serves where one span fades out alone, and then what lies under it can still be changed.
  const isPlainFade = until > lastEnd && fadeEnds.filter((time) => time > lastEnd).length === 1
  return isPlainFade
    ? { until: lastEnd, fadeSeconds: sources[0].layer.fadeSeconds }
    : { until, fadeSeconds: JUMP_SECONDS }
}

const jumpAfter = (sources: readonly Source[], time: number): number =>
  sources.some(({ reach }) => reach.fullTo === time && reach.fadeOutTo === time) ? JUMP_SECONDS : 0

/** The times at which anything begins or ends, with one on the far side of each jump. */
function edgesOf({ sources, spans }: TakeInScene, until: number): number[] {
  const begins = Math.max(Math.min(...sources.map(({ reach }) => Math.min(reach.fadeInFrom, reach.fullFrom))), 0)
  const edges = [
    ...spans.flatMap(({ start, end }) => [start, end]),
    ...sources.flatMap(({ reach: { fadeInFrom, fullFrom, fullTo, fadeOutTo } }) => [
      Math.min(fadeInFrom, fullFrom - JUMP_SECONDS),
      fullFrom,
      fullTo,
      Math.max(fadeOutTo, fullTo + JUMP_SECONDS),
    ]),
  ]
  const inner = edges.filter((time) => time > begins && time < until - JUMP_SECONDS / 2).sort((a, b) => a - b)
  const kept = [begins]
  for (const time of inner) if (time - kept[kept.length - 1] > JUMP_SECONDS / 2) kept.push(time)
  return until > begins ? [...kept, until] : kept
}

/** The span's own times, and more wherever they are far apart. Neither end is among them. */
function* timesBetween(from: number, to: number, span: Span | undefined, assets: Assets): Generator<number> {
  const [own, start] = span ? [assets.samples(span.times), span.start] : [new Float32Array(), 0]
  for (let last = from; last < to; ) {
    const sampleTime = start + (own[firstAfter(own, last + 2 * JUMP_SECONDS - start)] ?? Infinity)
    const next = sampleTime < to - 2 * JUMP_SECONDS ? sampleTime : to
    const steps = Math.min(Math.ceil((next - last) / LONGEST_STEP_SECONDS), MOST_STEPS_BETWEEN_SAMPLES)
    for (let step = 1; step < steps; step++) yield last + ((next - last) * step) / steps
    if (next < to) yield next
    last = next
  }
}
