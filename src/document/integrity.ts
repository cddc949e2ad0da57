// What a document's shape cannot say: that its parts agree with each other and with its assets.
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'
import { isWithin } from '../rig/skeleton.ts'
import type { Assets } from './assets.ts'
import type { Actor, Part, ProjectDocument, Span } from './document.ts'
import { areWithin, isRotationAt } from './fields.ts'
import { actorOf, controlOf, currentClipOf, findNamed, keyTracksOf, spansOf } from './queries.ts'

/** Far past anything that commands can store, and far short of what would overflow in a solver. */
const LARGEST_STORED = 1e12

/** Throws an error that names the first thing that is wrong. */
export function checkIntegrity(document: ProjectDocument, assets: Assets): void {
  for (const named of [document.actors, document.clips]) {
    expect(areDistinct(named.map(({ name }) => name)), 'Two actors or two clips share a name.')
  }
  currentClipOf(document)
  for (const actor of document.actors) checkRig(actor, assets)
  for (const { parts } of document.clips) {
    expect(areDistinct(parts.map(({ actor }) => actor)), 'A clip has two parts for one actor.')
    for (const part of parts) checkPart(part, actorOf(document, part.actor), assets)
  }
}

function checkRig({ rig, model, fileToScene: { position, rotation, scale } }: Actor, assets: Assets): void {
  const isUnitTurn = Math.abs(Math.hypot(...rotation) - 1) < 1e-6
  expect(isUnitTurn && areWithin([...position, scale], LARGEST_STORED), 'The placement of an actor is malformed.')
  expect(areDistinct(rig.chains.map(({ name }) => name)), 'Two chains share a name.')
  const { skeleton } = assets.model(model)
  const joints = [rig.hips, rig.head, ...rig.chains.flatMap((chain) => [chain.clavicle, ...chain.joints])]
  expect(
    joints.every((joint) => joint === null || joint < skeleton.names.length),
    'A rig names a joint that its model lacks.',
  )
  for (const chain of rig.chains) {
    const [upper, lower, end] = chain.joints
    const isDescending = isWithin(skeleton, lower, upper) && isWithin(skeleton, end, lower)
    expect(isDescending && areDistinct(chain.joints), 'A chain does not follow its skeleton.')
  }
}

function checkPart(part: Part, actor: Actor, assets: Assets): void {
  const areValues = (numbers: ArrayLike<number>, count: number, control: string, channel: ChannelName): boolean => {
    expect(controlOf(actor, control).channels.includes(channel), `${control} has no ${channel}.`)
    const isWhole = numbers.length === count * CHANNEL_WIDTHS[channel] && areWithin(numbers, LARGEST_STORED)
    return isWhole && (channel !== 'rotation' || areRotations(numbers))
  }
  const { animations } = assets.model(actor.model)
  expect((part.baseAnimation ?? -1) < animations.length, 'A clip rests on an animation that its model lacks.')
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
  for (const { chain, switches } of part.bendSwitches) {
    findNamed(actor.rig.chains, chain, 'chain')
    expect(isRising(switches.map(({ time }) => time)), `The bend modes of ${chain} are out of order.`)
  }
  for (const { control, channel, valueInActor } of part.unkeyed) {
    expect(areValues(valueInActor, 1, control, channel), `The unkeyed move of ${control} is malformed.`)
  }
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

function areDistinct(items: readonly unknown[]): boolean {
  return new Set(items).size === items.length
}

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem)
}
