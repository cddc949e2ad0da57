// What a document's shape cannot say: that its parts agree with each other and with its assets.

import { areDistinct, checkRig } from '../rig/check-rig.ts'
import { CHANNEL_WIDTHS, type ChannelName, isFastenable } from '../rig/controls.ts'
import type { Assets } from './assets.ts'
import { inSkeletonOrder, WEIGHT_ROW } from './build.ts'
import type { Actor, Anchor, Part, ProjectDocument } from './document.ts'
import { areWithin, isRotationAt } from './fields.ts'
import { LIMITS } from './limits.ts'
import { boneOf } from './motion-layer.ts'
import { findNamed } from './names.ts'
import { actorOf, controlOf, currentClipOf, keyTracksOf, spansOf } from './queries.ts'
import type { Span } from './span.ts'
import {
  animationOfStored,
  fileAnimationOf,
  numbersInFrame,
  type StoredAnimation,
  storedAnimationOf,
  timesOf,
} from './stored-animation.ts'

/** Far past anything that commands can store, and far short of what would overflow in a solver. */
export const LARGEST_STORED = 1e12

/** Throws an error that names the first thing that is wrong. */
export function checkIntegrity(document: ProjectDocument, assets: Assets): void {
  for (const named of [document.actors, document.clips]) {
    expect(areDistinct(named.map(({ name }) => name)), 'Two actors or two clips share a name.')
  }
  currentClipOf(document)
  for (const actor of document.actors) checkActor(actor, assets)
  for (const actor of document.actors) for (const follow of actor.follows) checkAnchor(follow, actor, document, assets)
  for (const { parts } of document.clips) {
    expect(areDistinct(parts.map(({ actor }) => actor)), 'A clip has two parts for one actor.')
    for (const part of parts) {
      const actor = actorOf(document, part.actor)
      checkPart(part, actor, assets)
      for (const pin of part.pins) checkAnchor(pin, actor, document, assets)
    }
  }
}

function checkActor(actor: Actor, assets: Assets): void {
  const { rig, follows } = actor
  const { position, rotation, scale } = actor.fileToScene
  expect(isUnit(rotation) && areWithin([...position, scale], LARGEST_STORED), 'The placement of an actor is malformed.')
  checkBuild(actor, assets)
  checkRig(rig, assets.modelOf(actor).skeleton)
  expect(
    rig.limits.every(({ axis }) => isUnit(axis)),
    'The axis of a limit is malformed.',
  )
  expect(areDistinct(follows.map(({ control }) => control)), 'A control follows two objects.')
}

function checkBuild({ build }: Actor, assets: Assets): void {
  if (!build) return
  const ordered = inSkeletonOrder(build)
  const isTree =
    build.length > 0 && areDistinct(build.map(({ id }) => id)) && build.every((node, i) => node === ordered[i])
  expect(
    isTree && build.length <= LIMITS.nodes && areDistinct(build.map(({ name }) => name)),
    'A skeleton is malformed.',
  )
  for (const { name, local, shape, weights } of build) {
    const rows = weights.map((id) => assets.samples(id))
    const isWhole =
      areWithin(local, LARGEST_STORED) &&
      isUnit(local.slice(3, 7)) &&
      (typeof shape === 'string' || shape.node < assets.model(shape.model).skeleton.names.length) &&
      rows.every((numbers) => numbers.length % WEIGHT_ROW.size === 0 && numbers.every(isWeightRowEntry))
    expect(isWhole, `The joint or part "${name}" is malformed.`)
  }
}

const isWeightRowEntry = (value: number, at: number): boolean =>
  value >= 0 && (at % WEIGHT_ROW.size < WEIGHT_ROW.weights ? Number.isInteger(value) : value <= 1)

function checkAnchor(anchor: Anchor, actor: Actor, document: ProjectDocument, assets: Assets): void {
  const { control, object, position, rotation } = anchor
  expect(isFastenable(controlOf(actor, control, assets)), `${control} cannot be fastened.`)
  const jointCount = object ? assets.modelOf(actorOf(document, object.actor)).skeleton.names.length : 0
  expect(
    (object?.joint ?? -1) < jointCount && areWithin(position, LARGEST_STORED) && (!rotation || isUnit(rotation)),
    `What holds ${control} is malformed.`,
  )
}

function checkPart(part: Part, actor: Actor, assets: Assets): void {
  const areValues = (numbers: ArrayLike<number>, count: number, control: string, channel: ChannelName): boolean => {
    expect(controlOf(actor, control, assets).channels.includes(channel), `${control} has no ${channel}.`)
    const isWhole = numbers.length === count * CHANNEL_WIDTHS[channel] && areWithin(numbers, LARGEST_STORED)
    return isWhole && (channel !== 'rotation' || areRotations(numbers))
  }
  const { animations, skeleton } = assets.modelOf(actor)
  expect((fileAnimationOf(part) ?? -1) < animations.length, 'A clip rests on an animation that its model lacks.')
  const stored = storedAnimationOf(part)
  if (stored) expect(isWholeAnimation(stored, skeleton.names.length, assets), 'A retargeted clip is malformed.')
  for (const { control, channel, keys } of keyTracksOf(part)) {
    const isWhole = keys.every(
      ({ value, slope = value }) =>
        areValues(value, 1, control, channel) && slope.length === value.length && areWithin(slope, LARGEST_STORED ** 2),
    )
    expect(isWhole && isRising(keys.map(({ time }) => time)), `The keys of ${control} are malformed.`)
  }
  for (const { control, start, end, times, tracks, gaps } of spansOf(part)) {
    const seconds = assets.samples(times)
    const isWhole = tracks.every(({ channel, played, raw }) =>
      [played, raw].every((id) => areValues(assets.samples(id), seconds.length, control, channel)),
    )
    const isInOrder = seconds.length > 0 && isRising(seconds) && start <= end && areGapsWithin(gaps, start, end)
    expect(isWhole && isInOrder, `A take of ${control} is malformed.`)
  }
  for (const { mask } of part.layers) for (const control of mask) controlOf(actor, control, assets)
  for (const { chain, switches } of part.modes) {
    findNamed(actor.rig.chains, chain, 'chain')
    expect(isRising(switches.map(({ time }) => time)), `The modes of ${chain} are out of order.`)
  }
  const arePinsInOrder = isRising(part.pins.map(({ from }) => from)) && part.pins.every(({ from, to }) => from <= to)
  expect(arePinsInOrder && isRising(part.links.map(({ time }) => time)), 'Pins or motion layers are out of order.')
  const pinnedUntil = new Map<string, number>()
  for (const { control, from, to } of part.pins) {
    expect(from >= (pinnedUntil.get(control) ?? 0), `Two pins of ${control} overlap.`)
    pinnedUntil.set(control, to)
  }
  for (const { layer } of part.links) boneOf(layer, actor.rig, skeleton)
  for (const { control, channel, stored } of part.unkeyed) {
    expect(areValues(stored, 1, control, channel), `The unkeyed move of ${control} is malformed.`)
  }
}

function isWholeAnimation(stored: StoredAnimation, nodeCount: number, assets: Assets): boolean {
  const samples = assets.samples(stored.samples)
  if (samples.length === 0 || samples.length % numbersInFrame(stored) !== 0) return false
  const { tracks } = animationOfStored(stored, assets)
  return (
    areWithin(samples, LARGEST_STORED) &&
    isRising([0, ...timesOf(stored, assets), LIMITS.clipSeconds]) &&
    tracks.every(({ node, part, values }) => node < nodeCount && (part !== 'rotation' || areRotations(values)))
  )
}

/** Whether the times are finite and never fall. */
export function isRising(times: ArrayLike<number>): boolean {
  for (let i = 0; i < times.length; i++) if (!Number.isFinite(times[i]) || times[i] < times[i - 1]) return false
  return true
}

export function areRotations(numbers: ArrayLike<number>): boolean {
  for (let at = 0; at < numbers.length; at += 4) if (!isRotationAt(numbers, at)) return false
  return true
}

export function areGapsWithin(gaps: Span['gaps'], start: number, end: number): boolean {
  return gaps.every(({ from, to }) => isRising([start, from, to, end]))
}

const isUnit = (numbers: readonly number[]): boolean => Math.abs(Math.hypot(...numbers) - 1) < 1e-6

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem)
}
