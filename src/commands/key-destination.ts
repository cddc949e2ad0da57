import { itemAt, type Key } from '../curves/keys.ts'
import type { Part } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import type { KeyLayer } from '../document/layer.ts'
import { hasStarted, lastTimeOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import { reachOf } from '../evaluate/sources.ts'
import type { ChannelName } from '../rig/controls.ts'

export interface ChannelRef {
  control: string
  channel: ChannelName
}

export const isSameChannel = (a: ChannelRef, b: ChannelRef): boolean =>
  a.control === b.control && a.channel === b.channel

interface Destination {
  blend: KeyLayer['blend']
  /** -1 where a new layer is needed. */
  layerIndex: number
  track?: KeyTrack
  /** The channel's offset keys that lie over that layer, from the top down. */
  offsetsAbove: (readonly Key[])[]
}

/**
 * Keys are offsets wherever there is motion under them that a plain key would freeze: an imported clip or a take.
 * At a time when a take has no say, the keys under it are edited as if it were not there.
 */
export function destinationOf(part: Part, ref: ChannelRef, time: number): Destination {
  let found: Destination | undefined
  let spansAbove: Span[] = []
  let topTake = -1
  for (const [layerIndex, layer] of [...part.layers.entries()].reverse()) {
    if (layer.kind === 'take') {
      const spans = layer.spans.filter(({ control, tracks }) =>
        tracks.some(({ channel }) => isSameChannel({ control, channel }, ref)),
      )
      if (spans.length > 0) topTake = Math.max(topTake, layerIndex)
      spansAbove = [...spansAbove, ...spans]
      continue
    }
    const track = layer.tracks.find((each) => isSameChannel(each, ref))
    if (!track) continue
    const { keys } = track
    if (spansAbove.some((span) => hasSayAt(span, time, lastTimeOf(keys)))) break
    const offsetsAbove = found?.offsetsAbove ?? []
    if (found?.track && hasStarted(found.track, time)) offsetsAbove.push(found.track.keys)
    found = { blend: layer.blend, layerIndex, track, offsetsAbove }
    if (layer.blend === 'replace' || itemAt(keys, time)) break
  }
  if (found) return found
  const blend = topTake >= 0 || part.baseAnimation !== null ? 'add' : 'replace'
  const layerIndex = part.layers.findIndex((layer, i) => i > topTake && layer.kind === 'keys' && layer.blend === blend)
  return { blend, layerIndex, offsetsAbove: [] }
}

function hasSayAt(span: Span, time: number, keyedUntil: number): boolean {
  const { fadeInFrom, fadeOutTo } = reachOf(span, keyedUntil)
  return time >= fadeInFrom && time <= fadeOutTo
}
