// A motion made on a level floor, carried up and down over the ground that it is played on.
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { actorOf } from '../../document/queries.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { Measured } from '../../math/work.ts'
import { between } from '../../math/work.ts'
import { envelopeOf, meansOf } from '../../retarget/ease.ts'
import { framesOf } from '../../review/frames.ts'
import { frameTimesOf, sceneOf, secondsOf, withOffsets } from '../clip-edits/channels.ts'
import { editActor, editPart } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { lockingFeet } from '../foot-lock/lock-feet.ts'
import { hasLocks, withoutLocks } from '../foot-lock/locks.ts'
import { drives } from '../key-destination.ts'
import { defineLongCommand } from '../long-command.ts'
import { fittingOffsets, type Offsets } from '../offset-tracks.ts'
import { withPathAimed } from './aim-path.ts'
import { floorsOf, GroundedFoot } from './grounded-foot.ts'

const HIPS_SECONDS = 0.2
const DIP_SECONDS = 0.12
/** In metres or radians. */
const TOLERANCE = 1e-3

/** Raises the hips and each step with the ground, in a layer of offsets. Feet that were locked are locked afresh. */
export const followGround = defineLongCommand(z.strictObject(actorFields), function* (given, command, assets) {
  const actor = actorOf(given, command.actor)
  if (!actor.rig.chains.some(({ type }) => type === 'leg') || actor.rig.hips === null)
    throw new Error(`${actor.name} has no legs to walk on.`)
  const bare = withPathAimed(withoutGroundLayer(withoutLocks(given, actor), actor), actor, assets)
  const share = hasLocks(given, actor) ? 0.25 : 1
  const followed = yield* between(0, share, following(bare, actor, assets))
  return share < 1 ? yield* between(share, 1, lockingFeet(followed, actor, assets)) : followed
})

const withoutGroundLayer = (document: ProjectDocument, actor: Actor): ProjectDocument =>
  editPart(document, actor, (part) => {
    part.layers = part.layers.filter(({ role }) => role !== 'ground')
  })

function* following(document: ProjectDocument, actor: Actor, assets: Assets): Measured<ProjectDocument> {
  const seconds = secondsOf(document, assets)
  const times = Float32Array.from(frameTimesOf(seconds))
  const level = editActor(document, actor, ({ rig }) => {
    for (const chain of rig.chains) if (chain.type === 'leg') chain.ground = false
  })
  const scene = sceneOf(level, assets)
  const evaluator = scene.actorNamed(actor.name)
  const resting = actor.rig.chains.filter(({ ground }) => ground).map(({ name }) => name)
  const feet = evaluator.chains
    .filter(({ chain }) => chain.type === 'leg')
    .map((leg) => new GroundedFoot(evaluator, leg, resting.includes(leg.chain.name)))
  function* playing(from: number, to: number, visit: (foot: GroundedFoot, frame: number) => void): Measured<void> {
    for (const [frame, time] of times.entries()) {
      scene.evaluateWithControls(time)
      for (const foot of feet) visit(foot, frame)
      yield from + ((to - from) * frame) / times.length
    }
  }
  yield* playing(0, 0.35, (foot) => foot.survey())
  if (!feet.some((foot) => foot.isOverGround))
    throw new Error(`${actor.name} crosses no higher ground in this clip. Move or turn its root so that it does.`)
  for (const foot of feet) yield* between(0.35, 0.35, foot.planningTilts(times))
  yield* playing(0.35, 0.7, (foot, frame) => foot.measure(frame))

  scene.evaluateWithControls(0)
  const floors = floorsOf(feet, times, evaluator.control('root').position.value[1])
  for (const foot of feet) yield* between(0.7, 0.7, foot.planningRises(floors, times))
  const underFeet = floors.map((_, frame) => feet.reduce((sum, foot) => sum + foot.rises[frame] / feet.length, 0))
  const carried = meansOf(meansOf(underFeet, times, HIPS_SECONDS), times, HIPS_SECONDS)
  yield 0.7
  const needs = carried.map((rise, frame) => Math.max(...feet.map((foot) => rise - foot.mostHipRise(frame))))
  const dips = meansOf(envelopeOf(needs, times, DIP_SECONDS), times, DIP_SECONDS / 4)
  const values = carried.map((rise, frame) => [0, rise - dips[frame], 0])
  const offsets = [
    ...['hips', ...placedControlsOf(evaluator)].map((control): Offsets => ({ control, channel: 'position', values })),
    ...feet.flatMap((foot) => foot.offsets()),
  ]
  const tracks = yield* between(0.7, 1, fittingOffsets(offsets, framesOf(seconds), TOLERANCE))
  return withOffsets(document, actor, 'ground', tracks, true)
}

/** What is keyed or recorded in a place would not rise with the hips, as an offset does. */
function placedControlsOf({ part, controls }: ActorEvaluator): string[] {
  const placing = part.layers.filter(({ blend }) => blend === 'replace')
  return controls.listed
    .filter(({ role, chain }) => role === 'chest' || role === 'head' || (role === 'target' && chain?.type !== 'leg'))
    .map(({ name }) => name)
    .filter((control) => placing.some((layer) => drives(part, layer, { control, channel: 'position' })))
}
