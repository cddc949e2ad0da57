// Which layer a key goes to, and what is stored there so that the control lands where it was asked to.
import { quat } from 'gl-matrix'
import { itemAt, type Key, sampleKeys, type Tween, withCurveFixedUpTo, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, KeyLayer, KeyTrack, Part, ProjectDocument } from '../document/document.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'
import { currentPartOf, editPart, evaluatedAt } from './context.ts'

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
  keys: readonly Key[]
}

/** Keys are offsets wherever there is motion under them that a plain key would freeze: an imported clip or a take. */
function destinationOf(part: Part, ref: ChannelRef): Destination {
  const topTake = part.layers.findLastIndex(
    (layer) =>
      layer.kind === 'take' &&
      layer.spans.some(({ control, tracks }) => tracks.some(({ channel }) => isSameChannel({ control, channel }, ref))),
  )
  // A key lands only if nothing lies over it, and deleting a take can leave a channel with several layers of keys.
  for (let layerIndex = part.layers.length - 1; layerIndex > topTake; layerIndex--) {
    const layer = part.layers[layerIndex]
    if (layer.kind !== 'keys') continue
    const track = layer.tracks.find((other) => isSameChannel(other, ref))
    if (track) return { blend: layer.blend, layerIndex, keys: track.keys }
  }
  const blend = topTake >= 0 || part.baseAnimation !== null ? 'add' : 'replace'
  const layerIndex = part.layers.findIndex((layer, i) => i > topTake && layer.kind === 'keys' && layer.blend === blend)
  return { blend, layerIndex, keys: [] }
}

/** Replaces the keys on the layer that a channel's new keys go to. */
export function withKeys(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  change: (keys: readonly Key[]) => Key[],
): ProjectDocument {
  const { blend, layerIndex, keys } = destinationOf(currentPartOf(document, actor), ref)
  const track: KeyTrack = { control: ref.control, channel: ref.channel, keys: change(keys) }
  return editPart(document, actor, ({ layers }) => {
    const layer = layers[layerIndex]
    if (layer?.kind !== 'keys') layers.push({ kind: 'keys', blend, tracks: [track] })
    else layer.tracks = [...layer.tracks.filter((other) => !isSameChannel(other, ref)), track]
  })
}

export function hasKeys(document: ProjectDocument, actor: Actor, ref: ChannelRef): boolean {
  return destinationOf(currentPartOf(document, actor), ref).keys.length > 0
}

export interface KeyRequest {
  time: number
  value: readonly number[]
  /** Whether `value` is as a key would store it, rather than in scene space. */
  isStored?: boolean
  tween?: Tween
}

/** Keys one channel so that it has a value at a time. A key that it replaces passes on its tween and slope. */
export function withChannelKeyed(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  request: KeyRequest,
  assets: Assets,
): ProjectDocument {
  const { time, tween, isStored } = request
  const { blend, keys } = destinationOf(currentPartOf(document, actor), ref)
  const channel = evaluatedAt(document, actor, time, assets, { control: ref.control }).control(ref.control)[ref.channel]
  const [wanted, shown] = [[...request.value], [...channel.value]]
  for (const value of isStored ? [shown] : [wanted, shown]) channel.space.fromScene(ref.channel, value)
  const value = blend === 'replace' ? wanted : offsetThatGives(wanted, shown, keys, time)
  const replaced = itemAt(keys, time)
  const key: Key = { ...replaced, time, value, tween: tween ?? replaced?.tween ?? 'smooth' }
  const keyed = withKeys(document, actor, ref, () => withItem(keys, key))
  // A channel that nothing drove showed where its joint ended up, which is not always where its offsets start from.
  return blend === 'add' && !channel.isDriven ? withChannelKeyed(keyed, actor, ref, request, assets) : keyed
}

/** A stepped key this long before another is, to any eye and any export, at the same time. */
const JUMP_SECONDS = 1e-4

/** Keys a channel such that it is as it was right up to that time, and jumps there. */
export function withJumpKeyed(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  request: KeyRequest,
  assets: Assets,
): ProjectDocument {
  const justBefore = request.time - JUMP_SECONDS
  const hold = (keys: readonly Key[]): Key[] =>
    withCurveFixedUpTo(keys, justBefore).map((key) => (key.time === justBefore ? { ...key, tween: 'step' } : key))
  const [first] = destinationOf(currentPartOf(document, actor), ref).keys
  const held = first && first.time <= justBefore ? withKeys(document, actor, ref, hold) : document
  return withChannelKeyed(held, actor, ref, request, assets)
}

function offsetThatGives(wanted: number[], shown: number[], offsetKeys: readonly Key[], time: number): number[] {
  const isRotation = wanted.length === 4
  const offset = isRotation ? newQuat() : wanted.map(() => 0)
  if (offsetKeys.length > 0) sampleKeys(offsetKeys, time, offset)
  if (!isRotation) return offset.map((component, i) => component + wanted[i] - shown[i])
  quat.normalize(offset, quat.multiply(offset, turnBetween(newQuat(), shown as Quat, wanted as Quat), offset))
  return offset
}
