import { itemAt } from '../curves/keys.ts'
import type { Part } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { isCorrection, type KeyLayer, type Layer, type TakeLayer, topPlaceIn } from '../document/layer.ts'
import { hasStarted, isHeard, lastTimeOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import { reachOf } from '../evaluate/sources.ts'
import type { ChannelName } from '../rig/controls.ts'

export interface ChannelRef {
  control: string
  channel: ChannelName
}

export const isSameChannel = (a: ChannelRef, b: ChannelRef): boolean =>
  a.control === b.control && a.channel === b.channel

export function spansIn({ spans }: TakeLayer, ref: ChannelRef): Span[] {
  return spans.filter(({ control, tracks }) => tracks.some(({ channel }) => isSameChannel({ control, channel }, ref)))
}

interface Destination {
  blend: KeyLayer['blend']
  /** -1 where a new layer is needed. */
  layerIndex: number
  track?: KeyTrack
  /** Its layer is fading or has faded out at that time, until it has a key there. */
  isFaded?: boolean
  /** The layers of offsets to the channel that lie over that layer, from the top down. */
  offsetsAbove: Layer[]
}

/**
 * Keys are offsets wherever there is motion under them that a plain key would freeze: an imported clip or a take.
 * At a time when a take has no say, the keys under it are edited as if it were not there.
 * So too with keys that have faded out or not yet begun, as one more of those would hide what lies under them.
 * A layer that is not heard gets no keys, and nor does one of part weight, which could take a control only part way.
 */
export function destinationOf(part: Part, ref: ChannelRef, time: number): Destination {
  let found: Omit<Destination, 'offsetsAbove'> | undefined
  const takesAbove: TakeLayer[] = []
  const passed: Layer[] = []
  const passedFrom = (place: number): Layer[] => passed.filter((layer) => part.layers.indexOf(layer) >= place)
  let topFixed = -1
  for (const [layerIndex, layer] of [...part.layers.entries()].reverse()) {
    if (!isHeard(part, layer, ref.control)) continue
    if (layer.kind === 'take') {
      if (spansIn(layer, ref).length > 0) topFixed = Math.max(topFixed, layerIndex)
      takesAbove.push(layer)
      continue
    }
    const track = layer.tracks.find((each) => isSameChannel(each, ref))
    if (!track) continue
    const { keys } = track
    if (isCorrection(layer)) {
      passed.push(layer)
      if (layer.role === 'trim' || layer.role === 'reverse') topFixed = Math.max(topFixed, layerIndex)
      continue
    }
    if (isSilentAt(layer, track, time) && hasMotionUnder(part, layerIndex, ref)) {
      topFixed = Math.max(topFixed, layerIndex)
      continue
    }
    if (layer.weight < 1) topFixed = Math.max(topFixed, layerIndex)
    if (layer.weight < 1 || takesAbove.some((take) => hasSayAt(take, ref, time, lastTimeOf(keys)))) break
    passed.push(layer)
    const hasFades = layer.fadeSeconds > 0
    const isFaded = hasFades && !itemAt(keys, time) && (time < keys[0].time || time > lastTimeOf(keys))
    found = { blend: layer.blend, layerIndex, track, isFaded }
    if (layer.blend === 'replace' || hasFades || itemAt(keys, time)) break
  }
  if (found) return { ...found, offsetsAbove: passedFrom(found.layerIndex + 1) }
  const blend = topFixed >= 0 || passed.length > 0 || part.baseAnimation !== null ? 'add' : 'replace'
  const layerIndex = part.layers.findIndex(
    (layer, i) =>
      i > topFixed &&
      layer.kind === 'keys' &&
      layer.blend === blend &&
      !layer.role &&
      layer.weight === 1 &&
      layer.fadeSeconds === 0 &&
      isHeard(part, layer, ref.control),
  )
  return { blend, layerIndex, offsetsAbove: passedFrom(layerIndex < 0 ? topPlaceIn(part.layers) : layerIndex + 1) }
}

function isSilentAt({ blend, fadeSeconds }: KeyLayer, track: KeyTrack, time: number): boolean {
  const { keys } = track
  if (!hasStarted(track, time)) return blend === 'replace' || fadeSeconds > 0
  return fadeSeconds > 0 && (time < keys[0].time - fadeSeconds || time > lastTimeOf(keys) + fadeSeconds)
}

function hasMotionUnder(part: Part, layerIndex: number, ref: ChannelRef): boolean {
  return part.baseAnimation !== null || part.layers.slice(0, layerIndex).some((layer) => drives(part, layer, ref))
}

export const drives = (part: Part, layer: Layer, ref: ChannelRef): boolean =>
  isHeard(part, layer, ref.control) &&
  (layer.kind === 'take' ? spansIn(layer, ref).length > 0 : layer.tracks.some((track) => isSameChannel(track, ref)))

function hasSayAt(take: TakeLayer, ref: ChannelRef, time: number, keyedUntil: number): boolean {
  return spansIn(take, ref).some((span) => {
    const { fadeInFrom, fadeOutTo } = reachOf(span, keyedUntil, take)
    return time >= fadeInFrom && time <= fadeOutTo
  })
}
