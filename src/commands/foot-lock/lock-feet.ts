import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { actorOf, switchesOf } from '../../document/queries.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Measured } from '../../math/work.ts'
import { between } from '../../math/work.ts'
import type { Fault } from '../../review/fault.ts'
import { framesOf } from '../../review/frames.ts'
import { reviewClip } from '../../review/review-clip.ts'
import { secondsOf, withOffsets } from '../clip-edits/channels.ts'
import { withModeToEnd } from '../clip-edits/one-mode.ts'
import { currentPartOf, defineCommand, withPartFields } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { defineLongCommand } from '../long-command.ts'
import { fittingOffsets, type Offsets, unfitted } from '../offset-tracks.ts'
import { drawnBack, isWorse } from './draw-back.ts'
import { easingOffsets } from './easing.ts'
import { findingLocks, type Locking } from './find-locks.ts'
import { hasLocks, withoutLocks } from './locks.ts'
import { rollingOffsets } from './rolling.ts'
import { lapTravelOf, wrappedRound } from './round-the-loop.ts'
import { sinkingOffsets } from './sinking.ts'
import type { Stand } from './stands.ts'

/** In metres or radians. */
const TOLERANCE = 3e-4
/** Of the work: finding the steps, and of what is then left, each try at holding them. */
const SHARES = { finding: 0.15, aTry: 0.5 }

/** Holds each foot wherever it stands, in place of any locks from before. */
export const lockFeet = defineLongCommand(z.strictObject(actorFields), function* (document, command, assets) {
  const actor = actorOf(document, command.actor)
  if (!actor.rig.chains.some(({ type }) => type === 'leg')) throw new Error(`${actor.name} has no legs to lock.`)
  const locked = yield* lockingFeet(document, actor, assets)
  if (!hasLocks(locked, actor))
    throw new Error(
      'There is nothing to lock: no free foot stays on the ground for long enough, or holding it would add a fault.',
    )
  return locked
})

export const unlockFeet = defineCommand(z.strictObject(actorFields), (document, command) =>
  withoutLocks(document, actorOf(document, command.actor)),
)

export function* lockingFeet(given: ProjectDocument, actor: Actor, assets: Assets): Measured<ProjectDocument> {
  let document = withoutLocks(given, actor)
  const seconds = secondsOf(document, assets)
  for (const leg of actor.rig.chains.filter(({ type }) => type === 'leg')) {
    // A pin holds a target, which a leg in FK does not follow.
    if (switchesOf(currentPartOf(document, actor), leg.name, 'solve').some(({ mode }) => mode === 'fk'))
      document = withModeToEnd(document, actor, leg, 'ik', 0, assets)
  }
  const travel = lapTravelOf(document, actor, seconds, assets)
  const { pins } = currentPartOf(document, actor)
  const isFree = ({ control, from, to }: Stand): boolean =>
    !actor.follows.some((follow) => follow.control === control) &&
    !pins.some(
      (pin) => pin.control === control && ((pin.from < to && from < pin.to) || (!!travel && pin.from < to - seconds)),
    )
  function* faultsIn(each: ProjectDocument): Measured<Fault[]> {
    return (yield* reviewClip(each, assets, actor.name)).faults
  }
  const found = yield* between(0, SHARES.finding, findingLocks(document, actor, seconds, travel, assets))
  let locking = { ...found, locks: found.locks.filter(isFree), stands: found.stands.filter(isFree) }
  let faultsBefore: Fault[] | undefined
  for (let round = 0; locking.locks.length + locking.stands.length > 0; round++) {
    const doneAt = (share: number): number =>
      1 - (1 - SHARES.finding) * (1 - SHARES.aTry) ** round * (1 - SHARES.aTry * share)
    const locked = yield* between(doneAt(0), doneAt(0.7), holding(document, actor, locking, seconds, travel, assets))
    const faults = yield* between(doneAt(0.7), doneAt(0.9), faultsIn(locked))
    if (faults.length > 0) faultsBefore ??= yield* between(doneAt(0.9), doneAt(1), faultsIn(document))
    const harms = faults.filter((fault) => isWorse(fault, faultsBefore ?? []))
    if (harms.length === 0) return locked
    locking = drawnBack(locking, harms, round, seconds, travel)
  }
  return document
}

/** Adds the pins, and the layer that eases each foot to its pin, stills it as it rolls, and lets the legs reach. */
function* holding(
  document: ProjectDocument,
  actor: Actor,
  locking: Locking,
  seconds: number,
  travel: Vec3 | null,
  assets: Assets,
): Measured<ProjectDocument> {
  const { locks, stands } = locking
  const [frames, isLoop] = [framesOf(seconds), travel !== null]
  const pieces = locks.flatMap((pin) => (travel ? wrappedRound(pin, seconds, travel) : [pin]))
  const pins = [...currentPartOf(document, actor).pins, ...pieces].sort((a, b) => a.from - b.from)
  const pinned = withPartFields(document, actor, { pins })
  const withLayer = (tracks: KeyTrack[]): ProjectDocument => withOffsets(pinned, actor, 'lock', tracks, true)

  const feet = yield* between(0, 0, easingOffsets(document, actor, locks, seconds, travel, assets))
  const eased = withLayer(feet.map((offsets) => unfitted(offsets, frames)))
  const rolls = yield* between(0, 0.4, rollingOffsets(eased, actor, locking, frames, isLoop, assets))
  for (const [control, values] of rolls) {
    const eases = feet.find((offsets) => offsets.control === control && offsets.channel === 'position')
    if (eases) for (const [frame, value] of eases.values.entries()) vec3.add(value, value, values[frame])
    else feet.push({ control, channel: 'position', values })
  }
  const fitting = (all: Offsets[]) => fittingOffsets(all, frames, TOLERANCE)
  const tracks = yield* between(0.4, 0.6, fitting(feet))
  const held = [...locks, ...stands]
  const dips = yield* between(
    0.6,
    0.9,
    sinkingOffsets(withLayer(tracks), document, actor, held, frames, isLoop, assets),
  )
  return withLayer([...tracks, ...(yield* between(0.9, 1, fitting(dips)))])
}
