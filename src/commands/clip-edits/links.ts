// Linked motion layers through a clip's edits. A clip has its own copy of each, so their curves can be changed.
import { JUMP_SECONDS, SAME_TIME } from '../../curves/keys.ts'
import type { Assets } from '../../document/assets.ts'
import { type Retiming, retimed, sourceTime } from '../../document/base-edit.ts'
import type { Actor, Part } from '../../document/document.ts'
import {
  boneNameOf,
  boneOf,
  CURVES,
  type CurveKey,
  emptyLayer,
  keysOf,
  lengthOf,
  type MotionLayer,
  withCurve,
} from '../../document/motion-layer.ts'
import { ControlMirror } from '../../evaluate/mirror-controls.ts'
import { MotionLayers } from '../../evaluate/motion-layers.ts'
import { RigidSpace } from '../../evaluate/space.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { frameTimesOf } from './channels.ts'

type Links = Part['links']

/** In metres or degrees. */
const NEGLIGIBLE = 1e-9

/** A bone whose links are cut through, or played backwards, gets one link that holds their sum. */
export function retimedLinks(links: Links, retiming: Retiming, actor: Actor, assets: Assets): Links {
  const { from, to, seconds } = retiming
  return editedByBone(links, actor, assets, (own) => {
    const begun = own.filter(({ time }) => time <= Math.max(from, to))
    const isWhole =
      from < to && begun.every(({ time, layer }) => time >= from && time + lengthOf(layer) <= to + SAME_TIME)
    const stretch = seconds / (to - from)
    if (isWhole)
      return begun.map(({ time, layer }) => ({ time: retimed(retiming, time), layer: slowed(layer, stretch) }))
    const sumAt = sumOf(own)
    const jumps = jumpTimesOf(own).map((time) => retimed(retiming, time))
    return [sampledLink(own, seconds, jumps, (time) => sumAt(sourceTime(retiming, time)))]
  })
}

/** What a bone's links hold at the end of the clip goes back to what they hold at its start. */
export function closedLinks(links: Links, seconds: number, blendSeconds: number, actor: Actor, assets: Assets): Links {
  return editedByBone(links, actor, assets, (own) => {
    const sumAt = sumOf(own)
    const [first, last] = [sumAt(0), sumAt(seconds)]
    if (first.every((value, i) => Math.abs(value - last[i]) < NEGLIGIBLE)) return own
    const closed = (time: number): number[] =>
      sumAt(time).map((value, i) => value + (first[i] - last[i]) * smoothstep(seconds - blendSeconds, seconds, time))
    return [sampledLink(own, seconds, jumpTimesOf(own), closed)]
  })
}

export function mirroredLinks(links: Links, actor: Actor, assets: Assets): Links {
  const model = assets.modelOf(actor)
  return links.map(({ time, layer }) => {
    const twin = ControlMirror.of(actor, model).twinOfNode(boneOf(layer, actor.rig, model.skeleton))
    const signed = (scales: Vec3, signs: Vec3): Vec3 => scales.map((scale, i) => scale * signs[i] + 0) as Vec3
    const mirrored = {
      bone: boneNameOf(twin, actor.rig, model.skeleton),
      translationScale: signed(layer.translationScale, [-1, 1, 1]),
      rotationScale: signed(layer.rotationScale, [1, -1, -1]),
    }
    return { time, layer: { ...layer, ...mirrored } }
  })
}

function editedByBone(links: Links, actor: Actor, assets: Assets, edited: (own: Links) => Links): Links {
  const nodes = links.map(({ layer }) => boneOf(layer, actor.rig, assets.modelOf(actor).skeleton))
  return [...new Set(nodes)]
    .flatMap((node) => edited(links.filter((_, i) => nodes[i] === node)))
    .sort((a, b) => a.time - b.time)
}

function slowed(layer: MotionLayer, stretch: number): MotionLayer {
  const keysFor = (keys: CurveKey[]): CurveKey[] => keys.map((key) => ({ ...key, time: key.time * stretch }))
  const faded = { ...layer, blendTime: layer.blendTime * stretch }
  return CURVES.reduce((earlier, curve) => withCurve(earlier, curve, keysFor(keysOf(layer, curve))), faded)
}

/** Where the sum may jump or turn a corner. */
function jumpTimesOf(links: Links): number[] {
  return links.flatMap(({ time, layer }) => [
    time,
    ...CURVES.flatMap((curve) => keysOf(layer, curve).map((key) => time + key.time / layer.playRate)),
  ])
}

/** The six curves of one bone's links, as they are played. */
function sumOf(links: Links): (time: number) => number[] {
  const [played, space] = [new MotionLayers(), new RigidSpace()]
  for (const { time, layer } of links) {
    played.link(0, layer, time)
    // Played as a move, a turn's degrees can be read as they are.
    played.link(1, { ...layer, translation: layer.rotation, translationScale: layer.rotationScale }, time)
  }
  return (time) =>
    [0, 1].flatMap((node) => {
      const sum = newVec3()
      played.apply(node, time, space, sum, newQuat())
      return sum
    })
}

function sampledLink(
  [{ layer }]: Links,
  seconds: number,
  jumps: number[],
  sumAt: (time: number) => number[],
): Links[number] {
  const beside = jumps.flatMap((time) => [time - JUMP_SECONDS, time, time + JUMP_SECONDS])
  const times = [...frameTimesOf(seconds), ...beside.filter((time) => time > 0 && time < seconds)]
    .sort((a, b) => a - b)
    .filter((time, i, all) => i === 0 || time - all[i - 1] > SAME_TIME)
  const sums = times.map(sumAt)
  const keysFor = (axis: number): CurveKey[] => {
    const keys = times.map((time, i): CurveKey => ({ time, value: sums[i][axis], tween: 'linear' }))
    return keys.every(({ value }) => value === 0)
      ? []
      : keys.filter((_, i) => !isOnLine(keys[i - 1], keys[i], keys[i + 1]))
  }
  const empty = emptyLayer(layer.name, layer.bone)
  return { time: 0, layer: CURVES.reduce((earlier, curve, axis) => withCurve(earlier, curve, keysFor(axis)), empty) }
}

function isOnLine(before: CurveKey | undefined, { time, value }: CurveKey, after: CurveKey | undefined): boolean {
  if (!before || !after) return false
  const share = (time - before.time) / (after.time - before.time)
  return Math.abs(before.value + share * (after.value - before.value) - value) < NEGLIGIBLE
}
