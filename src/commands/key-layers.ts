// What a key must store so that the control lands where it was asked to.
import { quat } from 'gl-matrix'
import { sampleKeys } from '../curves/key-curve.ts'
import { indexAtOrBefore, itemAt, type Key, type Tween, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { newKeyLayer, topPlaceIn } from '../document/layer.ts'
import { hasStarted } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { addOffset, type Source } from '../evaluate/sources.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { ChannelName, Control } from '../rig/controls.ts'
import { currentPartOf, editPart, evaluatedAt } from './context.ts'
import { type ChannelRef, destinationOf, isSameChannel } from './key-destination.ts'

/** Replaces the keys on the layer that a channel's new keys go to. They are in force from `start` at the latest. */
export function withKeys(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  time: number,
  change: (keys: readonly Key[]) => Key[],
  start = time,
): ProjectDocument {
  const { blend, layerIndex, track: old } = destinationOf(currentPartOf(document, actor), ref, time)
  const track: KeyTrack = { control: ref.control, channel: ref.channel, keys: change(old?.keys ?? []) }
  const earliest = old ? Math.min(old.start ?? 0, start) : start
  if (earliest > 0) track.start = earliest
  return editPart(document, actor, ({ layers }) => {
    const layer = layers[layerIndex]
    if (layer?.kind !== 'keys') layers.splice(topPlaceIn(layers), 0, newKeyLayer(layers, blend, [track]))
    else layer.tracks = [...layer.tracks.filter((other) => !isSameChannel(other, ref)), track]
  })
}

export function hasKeys(document: ProjectDocument, actor: Actor, ref: ChannelRef, time: number): boolean {
  return destinationOf(currentPartOf(document, actor), ref, time).track !== undefined
}

/** Over a clip, a hand's turn is an offset from its forearm's, which the elbow's swing changes, so it is keyed last. */
export function inKeyingOrder<Item extends { control: Control; channel: ChannelName }>(items: readonly Item[]): Item[] {
  const isHandTurn = ({ control, channel }: Item): number =>
    +(control.role === 'target' && control.chain?.type !== 'leg' && channel === 'rotation')
  return items.toSorted((a, b) => isHandTurn(a) - isHandTurn(b))
}

export interface KeyRequest {
  time: number
  value: readonly number[]
  /** Whether `value` is as a key would store it, rather than in scene space. */
  isStored?: boolean
  tween?: Tween
  /** How far back it holds, if it is the first key. */
  start?: number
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
  const { blend, track, isFaded, offsetsAbove } = destinationOf(currentPartOf(document, actor), ref, time)
  const keys = track?.keys ?? []
  const evaluator = evaluatedAt(document, actor, time, assets, { control: ref.control })
  const channel = evaluator.control(ref.control)[ref.channel]
  const [wanted, shown] = [[...request.value], [...channel.value]]
  if (!isStored) channel.plane?.confine(ref.channel, wanted)
  for (const value of isStored ? [shown] : [wanted, shown]) channel.space.fromScene(ref.channel, value)
  const sourcesAbove = channel.sources.filter(({ layer }) => offsetsAbove.includes(layer))
  for (const source of sourcesAbove.reverse()) for (const value of [wanted, shown]) removeOffset(value, source, time)
  const keysInForce = track && hasStarted(track, time) ? keys : []
  const value = blend === 'replace' ? wanted : offsetThatGives(wanted, shown, keysInForce, time)
  const replaced = itemAt(keys, time)
  const key: Key = { ...replaced, time, value, tween: tween ?? replaced?.tween ?? 'smooth' }
  const start = request.start ?? startOfKeysAt(evaluator, ref.control, time)
  const keyed = withKeys(document, actor, ref, time, () => withItem(keys, key), start)
  // A channel that nothing drove showed where its joint ended up, which is not always where its offsets start from.
  const isGuess = blend === 'add' && (!channel.isDriven || isFaded)
  return isGuess ? withChannelKeyed(keyed, actor, ref, request, assets) : keyed
}

/** A first key holds back as far as its chain's last IK/FK switch, or the time when its actor was last put down. */
function startOfKeysAt({ controls, part }: ActorEvaluator, control: string, time: number): number {
  if (control === 'root') return part.pins.findLast((pin) => pin.control === control && pin.to < time)?.to ?? 0
  const switches = controls.solveSwitchesOf(controls.named(control))
  return switches[indexAtOrBefore(switches, time)]?.time ?? 0
}

function removeOffset(value: number[], source: Source, time: number): void {
  const offset: number[] = []
  source.sample(time, offset)
  addOffset(
    value,
    value.length === 4 ? (quat.conjugate(offset, offset) as number[]) : offset.map((each) => -each),
    source.weightAt(time),
  )
}

function offsetThatGives(wanted: number[], shown: number[], offsetKeys: readonly Key[], time: number): number[] {
  const isRotation = wanted.length === 4
  const offset = isRotation ? newQuat() : wanted.map(() => 0)
  if (offsetKeys.length > 0) sampleKeys(offsetKeys, time, offset)
  if (!isRotation) return offset.map((component, i) => component + wanted[i] - shown[i])
  quat.normalize(offset, quat.multiply(offset, turnBetween(newQuat(), shown as Quat, wanted as Quat), offset))
  return offset
}
