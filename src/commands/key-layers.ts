// What a key must store so that the control lands where it was asked to.
import { quat } from 'gl-matrix'
import { itemAt, type Key, sampleKeys, type Tween, withCurveFixedUpTo, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, KeyTrack, ProjectDocument } from '../document/document.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import { currentPartOf, editPart, evaluatedAt } from './context.ts'
import { type ChannelRef, destinationOf, isSameChannel } from './key-destination.ts'

/** Replaces the keys on the layer that a channel's new keys go to. */
export function withKeys(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  time: number,
  change: (keys: readonly Key[]) => Key[],
): ProjectDocument {
  const { blend, layerIndex, keys } = destinationOf(currentPartOf(document, actor), ref, time)
  const track: KeyTrack = { control: ref.control, channel: ref.channel, keys: change(keys) }
  return editPart(document, actor, ({ layers }) => {
    const layer = layers[layerIndex]
    if (layer?.kind !== 'keys') layers.push({ kind: 'keys', blend, tracks: [track] })
    else layer.tracks = [...layer.tracks.filter((other) => !isSameChannel(other, ref)), track]
  })
}

export function hasKeys(document: ProjectDocument, actor: Actor, ref: ChannelRef, time: number): boolean {
  return destinationOf(currentPartOf(document, actor), ref, time).keys.length > 0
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
  const { blend, keys, offsetsAbove } = destinationOf(currentPartOf(document, actor), ref, time)
  const channel = evaluatedAt(document, actor, time, assets, { control: ref.control }).control(ref.control)[ref.channel]
  const [wanted, shown] = [[...request.value], [...channel.value]]
  for (const value of isStored ? [shown] : [wanted, shown]) channel.space.fromScene(ref.channel, value)
  for (const offsets of offsetsAbove) for (const value of [wanted, shown]) removeOffset(value, offsets, time)
  const value = blend === 'replace' ? wanted : offsetThatGives(wanted, shown, keys, time)
  const replaced = itemAt(keys, time)
  const key: Key = { ...replaced, time, value, tween: tween ?? replaced?.tween ?? 'smooth' }
  const keyed = withKeys(document, actor, ref, time, () => withItem(keys, key))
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
  const { time } = request
  const justBefore = time - JUMP_SECONDS
  const hold = (keys: readonly Key[]): Key[] =>
    withCurveFixedUpTo(keys, justBefore).map((key) => (key.time === justBefore ? { ...key, tween: 'step' } : key))
  const [first] = destinationOf(currentPartOf(document, actor), ref, time).keys
  const held = first && first.time <= justBefore ? withKeys(document, actor, ref, time, hold) : document
  return withChannelKeyed(held, actor, ref, request, assets)
}

function removeOffset(value: number[], offsetKeys: readonly Key[], time: number): void {
  const offset: number[] = []
  sampleKeys(offsetKeys, time, offset)
  if (value.length === 4) quat.multiply(value, quat.conjugate(offset, offset), value)
  else for (const [i, component] of offset.entries()) value[i] -= component
}

function offsetThatGives(wanted: number[], shown: number[], offsetKeys: readonly Key[], time: number): number[] {
  const isRotation = wanted.length === 4
  const offset = isRotation ? newQuat() : wanted.map(() => 0)
  if (offsetKeys.length > 0) sampleKeys(offsetKeys, time, offset)
  if (!isRotation) return offset.map((component, i) => component + wanted[i] - shown[i])
  quat.normalize(offset, quat.multiply(offset, turnBetween(newQuat(), shown as Quat, wanted as Quat), offset))
  return offset
}
