// What some neighbouring layers do to one channel, as samples.
import { JUMP_SECONDS, SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Part } from '../document/document.ts'
import type { Layer } from '../document/layer.ts'
import { isHeard } from '../document/queries.ts'
import type { Channel } from '../evaluate/channel.ts'
import { type Source, toOffsetFrom } from '../evaluate/sources.ts'
import { type ChannelRef, isSameChannel, spansIn } from './key-destination.ts'

const SAMPLES_PER_SECOND = 120

export interface Stack {
  part: Part
  ref: ChannelRef
  channel: Channel
  /** What the skeleton does by itself, under all of the layers. */
  bareAt(time: number): readonly number[]
  clipSeconds: number
  baseSeconds: number
}

export interface Flattened {
  times: number[]
  values: number[]
  /** Whether the last value stays in force. */
  holds: boolean
}

/** The value that the sources give, in the channel's own space. */
export function foldedAt(sources: readonly Source[], time: number, { bareAt, channel }: Stack): number[] {
  const cover = sources.findLastIndex((source) => source.layer.blend === 'replace' && source.weightAt(time) === 1)
  const value = [...(cover < 0 ? bareAt(time) : channel.value)]
  for (const source of sources.slice(Math.max(cover, 0))) source.apply(time, value)
  return value
}

/** One layer's worth of samples that do what `layers` do, for as long as they have any say. */
export function flattened(
  stack: Stack,
  layers: readonly Layer[],
  { kind, blend }: Pick<Layer, 'kind' | 'blend'>,
  assets: Assets,
): Flattened {
  const { part, ref, channel, clipSeconds } = stack
  const own = channel.sources.filter(({ layer }) => layers.includes(layer))
  const below = channel.sources.slice(0, channel.sources.indexOf(own[0]))
  const reaches = own.map(({ reach }) => reach)
  const from = Math.max(Math.min(...reaches.map(({ fadeInFrom }) => fadeInFrom + SAME_TIME)), 0)
  const fadesBy = Math.max(...reaches.map(({ fadeOutTo }) => fadeOutTo))
  const holds = kind === 'keys' || fadesBy > clipSeconds
  const to = Math.max(holds ? clipSeconds : fadesBy, from)

  const upToOwn = part.layers.slice(0, part.layers.indexOf(layers[layers.length - 1]) + 1)
  const moments = upToOwn.flatMap((layer) => (isHeard(part, layer, ref.control) ? momentsOf(layer, ref, assets) : []))
  const edges = [...below, ...own].flatMap(({ reach }) => Object.values(reach))
  const times = sampleTimes(
    [...moments, ...edges.flatMap((edge) => [edge - JUMP_SECONDS, edge + JUMP_SECONDS])],
    from,
    to,
  )
  const values = times.map((time) => {
    const value = foldedAt([...below, ...own], time, stack)
    if (blend === 'add') toOffsetFrom(value, foldedAt(below, time, stack))
    return value
  })
  // Whether a take above holds or fades out depends on when the motion under it ends, so that must not grow.
  const movesUntil = moments.reduce((latest, time) => Math.max(latest, time), Math.max(stack.baseSeconds, from))
  const isStill = (i: number): boolean => values[i].every((n, axis) => Math.abs(n - values[i - 1][axis]) < 1e-9)
  let count = times.length
  while (holds && count > 1 && times[count - 2] >= movesUntil - SAME_TIME && isStill(count - 1)) count--
  return { times: times.slice(0, count), values: values.slice(0, count).flat(), holds }
}

/** Evenly spaced, and at each of the moments. */
export function sampleTimes(moments: readonly number[], from: number, to: number): number[] {
  const count = Math.ceil((to - from) * SAMPLES_PER_SECOND)
  const even = Array.from({ length: count }, (_, i) => from + i / SAMPLES_PER_SECOND)
  const times = [...even, to, ...moments.filter((time) => time > from && time < to)].sort((a, b) => a - b)
  return times.filter((time, i) => i === times.length - 1 || times[i + 1] - time > JUMP_SECONDS / 2)
}

function momentsOf(layer: Layer, ref: ChannelRef, assets: Assets): number[] {
  if (layer.kind === 'take')
    return spansIn(layer, ref).flatMap(({ start, end, times }) =>
      Array.from(assets.samples(times), (seconds) => Math.min(start + seconds, end)).concat(end),
    )
  const keys = layer.tracks.find((track) => isSameChannel(track, ref))?.keys ?? []
  return keys.flatMap(({ time }, i) => (keys[i - 1]?.tween === 'step' ? [time - JUMP_SECONDS, time] : [time]))
}
