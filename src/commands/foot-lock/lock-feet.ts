import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { actorOf, switchesOf } from '../../document/queries.ts'
import { finished } from '../../math/work.ts'
import type { Fault } from '../../review/fault.ts'
import { reviewClip } from '../../review/review-clip.ts'
import { secondsOf, withOffsets } from '../clip-edits/channels.ts'
import { withModeToEnd } from '../clip-edits/one-mode.ts'
import { currentPartOf, defineCommand, editPart } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { drawnBack, isWorse } from './draw-back.ts'
import { easingTracks } from './easing.ts'
import { findLocks } from './find-locks.ts'
import { lapTravelOf, wrappedRound } from './round-the-loop.ts'
import { sinkingTracks } from './sinking.ts'

/** Pins each foot wherever it stands, in place of any locks from before. */
export const lockFeet = defineCommand(z.strictObject(actorFields), (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  if (!actor.rig.chains.some(({ type }) => type === 'leg')) throw new Error(`${actor.name} has no legs to lock.`)
  const locked = withFeetLocked(document, actor, assets)
  if (!hasLocks(locked, actor))
    throw new Error(
      'There is nothing to lock: no free foot stands flat on the ground for long enough, or holding it would add a fault.',
    )
  return locked
})

export const unlockFeet = defineCommand(z.strictObject(actorFields), (document, command) =>
  withoutLocks(document, actorOf(document, command.actor)),
)

export const hasLocks = (document: ProjectDocument, actor: Actor): boolean =>
  currentPartOf(document, actor).pins.some(({ isLock }) => isLock)

export function withoutLocks(document: ProjectDocument, actor: Actor): ProjectDocument {
  const { pins, layers } = currentPartOf(document, actor)
  const kept = {
    pins: pins.filter(({ isLock }) => !isLock),
    layers: layers.filter(({ role }) => role !== 'lock'),
  }
  if (kept.pins.length === pins.length && kept.layers.length === layers.length) return document
  return editPart(document, actor, (part) => void Object.assign(part, kept))
}

export function withFeetLocked(given: ProjectDocument, actor: Actor, assets: Assets): ProjectDocument {
  let document = withoutLocks(given, actor)
  const seconds = secondsOf(document, assets)
  for (const leg of actor.rig.chains.filter(({ type }) => type === 'leg')) {
    // A pin holds a target, which a leg in FK does not follow.
    if (switchesOf(currentPartOf(document, actor), leg.name, 'solve').some(({ mode }) => mode === 'fk'))
      document = withModeToEnd(document, actor, leg, 'ik', 0, assets)
  }
  const travel = lapTravelOf(document, actor, seconds, assets)
  const { pins } = currentPartOf(document, actor)
  const isTaken = ({ control, from, to }: Pin): boolean =>
    actor.follows.some((follow) => follow.control === control) ||
    pins.some((other) => other.control === control && other.from < to && from < other.to)
  const piecesOf = (pin: Pin): Pin[] => (travel ? wrappedRound(pin, seconds, travel) : [pin])
  const withLocks = (locks: Pin[]): ProjectDocument => {
    const all = [...pins, ...locks.flatMap(piecesOf)].sort((a, b) => a.from - b.from)
    const pinned = editPart(document, actor, (part) => void Object.assign(part, { pins: all }))
    const eases = easingTracks(document, actor, locks, seconds, travel, assets)
    const eased = withOffsets(pinned, actor, 'lock', eases, true)
    const sinking = sinkingTracks(eased, document, actor, seconds, travel !== null, assets)
    return withOffsets(eased, actor, 'lock', sinking, eased === pinned)
  }
  const faultsIn = (each: ProjectDocument): Fault[] => finished(reviewClip(each, assets, actor.name)).faults
  let locks = findLocks(document, actor, seconds, travel, assets).filter((pin) => !piecesOf(pin).some(isTaken))
  let faultsBefore: Fault[] | undefined
  for (let round = 0; locks.length > 0; round++) {
    const locked = withLocks(locks)
    const faults = faultsIn(locked)
    if (faults.length > 0) faultsBefore ??= faultsIn(document)
    const harms = faults.filter((fault) => isWorse(fault, faultsBefore ?? []))
    if (harms.length === 0) return locked
    locks = drawnBack(locks, harms, round, seconds, travel)
  }
  return document
}
