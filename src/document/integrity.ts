// What a document's shape cannot say: that its parts agree with each other and with its assets.
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'
import { isWithin } from '../rig/skeleton.ts'
import type { Assets } from './assets.ts'
import type { Actor, Part, ProjectDocument } from './document.ts'
import { actorOf, controlOf, currentClipOf, findNamed, keyTracksOf, spansOf } from './queries.ts'

/** Throws an error that names the first thing that is wrong. */
export function checkIntegrity(document: ProjectDocument, assets: Assets): void {
  for (const named of [document.actors, document.clips]) {
    expect(new Set(named.map(({ name }) => name)).size === named.length, 'Two actors or two clips share a name.')
  }
  currentClipOf(document)
  for (const actor of document.actors) checkRig(actor, assets)
  for (const part of document.clips.flatMap(({ parts }) => parts))
    checkPart(part, actorOf(document, part.actor), assets)
}

function checkRig({ rig, model }: Actor, assets: Assets): void {
  const { skeleton } = assets.model(model)
  const joints = [rig.hips, rig.head, ...rig.chains.flatMap((chain) => [chain.clavicle, ...chain.joints])]
  expect(
    joints.every((joint) => joint === null || joint < skeleton.names.length),
    'A rig names a joint that its model lacks.',
  )
  for (const chain of rig.chains) {
    const [upper, lower, end] = chain.joints
    expect(isWithin(skeleton, lower, upper) && isWithin(skeleton, end, lower), 'A chain does not follow its skeleton.')
  }
}

function checkPart(part: Part, actor: Actor, assets: Assets): void {
  const widthOf = (control: string, channel: ChannelName): number => {
    expect(controlOf(actor, control).channels.includes(channel), `${control} has no ${channel}.`)
    return CHANNEL_WIDTHS[channel]
  }
  const { animations } = assets.model(actor.model)
  expect((part.baseAnimation ?? -1) < animations.length, 'A clip rests on an animation that its model lacks.')
  for (const { control, channel, keys } of keyTracksOf(part)) {
    const width = widthOf(control, channel)
    const isWhole = keys.every(({ value, slope = value }) => value.length === width && slope.length === width)
    expect(isWhole && isRising(keys.map(({ time }) => time)), `The keys of ${control} are malformed.`)
  }
  for (const { control, times, tracks } of spansOf(part)) {
    const seconds = assets.samples(times)
    const isWhole = tracks.every(({ channel, played, raw }) =>
      [assets.samples(played), assets.samples(raw)].every(
        (values) => values.length === seconds.length * widthOf(control, channel) && values.every(Number.isFinite),
      ),
    )
    expect(isWhole && seconds.length > 0 && isRising(seconds), `A take of ${control} is malformed.`)
  }
  for (const { chain, switches } of part.bendSwitches) {
    findNamed(actor.rig.chains, chain, 'chain')
    expect(isRising(switches.map(({ time }) => time)), `The bend modes of ${chain} are out of order.`)
  }
  for (const { control, channel, valueInActor } of part.unkeyed) {
    expect(valueInActor.length === widthOf(control, channel), `The unkeyed move of ${control} is malformed.`)
  }
}

/** Whether the times are finite and never fall. */
export function isRising(times: ArrayLike<number>): boolean {
  for (let i = 0; i < times.length; i++) if (!Number.isFinite(times[i]) || times[i] < times[i - 1]) return false
  return true
}

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem)
}
