// A motion made on a level floor, carried up and down over the ground that it is played on.
import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import { sum } from '../autorig/vectors.ts'
import { fitTrack } from '../curves/fit-track.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { actorOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { turned } from '../retarget/body.ts'
import { envelopeOf, lowsOf, meansOf } from '../retarget/ease.ts'
import { controlName } from '../rig/controls.ts'
import { frameTimesOf, sceneOf, secondsOf, withOffsets } from './clip-edits/channels.ts'
import { defineCommand, editActor, editPart } from './context.ts'
import { actorFields } from './control-values.ts'
import { drives } from './key-destination.ts'

/** In leg lengths. What is higher above a foot is a table top or a roof. */
const HIGHEST_STEP = 0.5
/** In leg lengths a second: an ankle stands or rolls below the one, and swings above the other. */
const SWINGING = [0.8, 2] as const
/** Some foot is down within this long, even in a jump. */
const STRIDE_SECONDS = 0.4
const SWING_SECONDS = 0.08
const HIPS_SECONDS = 0.2
const TOLERANCE_METRES = 1e-3

/** The ground's least and greatest height under a sole, and the sole's own. */
interface Footing {
  ankle: Vec3
  low: number
  high: number
  sole: number
}

/** Raises the hips and each step with the ground, in a layer of offsets, and lets the legs rest on it. */
export const followGround = defineCommand(z.strictObject(actorFields), (given, command, assets) => {
  const actor = actorOf(given, command.actor)
  const legs = actor.rig.chains.filter(({ type }) => type === 'leg')
  if (legs.length === 0 || actor.rig.hips === null) throw new Error(`${actor.name} has no legs to walk on.`)
  const bare = editPart(given, actor, (part) => {
    part.layers = part.layers.filter(({ role }) => role !== 'ground')
  })
  const resting = (isOn: boolean) =>
    editActor(bare, actor, ({ rig }) => {
      for (const chain of rig.chains) if (chain.type === 'leg') chain.ground = isOn
    })
  const scene = sceneOf(resting(false), assets)
  const evaluator = scene.actorNamed(actor.name)
  const times = Float32Array.from(frameTimesOf(secondsOf(bare, assets)))
  const feet = evaluator.chains.filter(({ chain }) => chain.type === 'leg')
  const paths = feet.map((): Footing[] => [])
  for (const time of times) {
    scene.evaluateWithControls(time)
    for (const [i, path] of paths.entries()) path.push(footingOf(feet[i], evaluator, path.at(-1)))
  }
  if (paths.flat().every(({ high }) => high === 0))
    throw new Error(`${actor.name} crosses no higher ground in this clip. Move or turn its root so that it does.`)

  const raising = (control: string, metres: readonly number[]): KeyTrack => ({
    control,
    channel: 'position',
    keys: fitTrack({ times, values: metres.flatMap((rise) => [0, rise, 0]), width: 3 }, TOLERANCE_METRES),
  })
  const floors = floorsOf(paths, times)
  const underFeet = floors.map((floor, frame) =>
    Math.max(paths.reduce((total, path) => total + path[frame].low, 0) / paths.length - floor, 0),
  )
  const rises = meansOf(meansOf(underFeet, times, HIPS_SECONDS), times, HIPS_SECONDS)
  // What is keyed or recorded in a place would not rise with the hips, as an offset does.
  const { part } = evaluator
  const placing = part.layers.filter(({ blend }) => blend === 'replace')
  const held = evaluator.controls.listed
    .filter(({ role, chain }) => role === 'chest' || role === 'head' || (role === 'target' && chain?.type !== 'leg'))
    .filter(({ name }) => placing.some((layer) => drives(part, layer, { control: name, channel: 'position' })))
  const tracks = [
    ...['hips', ...held.map(({ name }) => name)].map((control) => raising(control, rises)),
    ...feet.map((leg, i) =>
      raising(controlName('target', leg.chain), stepsOver(paths[i], floors, times, leg.measureReach())),
    ),
  ]
  return withOffsets(resting(true), actor, 'ground', tracks, true)
})

function footingOf(leg: ChainStep, evaluator: ActorEvaluator, before: Footing | undefined): Footing {
  const { pose, rest } = evaluator
  const [ankle, turn] = [pose.positionOf(leg.aim.end.node, newVec3()), leg.aim.end.turnIn(pose, newQuat())]
  const lookFrom = Math.max(before?.high ?? 0, ankle[1]) + HIGHEST_STEP * leg.measureReach()
  const footing = { ankle, low: Infinity, high: 0, sole: Infinity }
  for (const contact of rest.soleOf(leg.chain).contactsFromEnd) {
    const [x, y, z] = sum(ankle, turned(contact, turn))
    const height = evaluator.ground().heightUnder([x, lookFrom, z], newVec3())
    footing.low = Math.min(footing.low, height)
    footing.high = Math.max(footing.high, height)
    footing.sole = Math.min(footing.sole, y)
  }
  return footing
}

/** The height that the motion stands on by itself, as it may climb already. */
function floorsOf(paths: readonly Footing[][], times: Float32Array): number[] {
  const soles = [...times].map((_, frame) => Math.max(Math.min(...paths.map((path) => path[frame].sole)), 0))
  return meansOf(lowsOf(soles, times, STRIDE_SECONDS), times, STRIDE_SECONDS)
}

/** A standing foot is left a little low, for the ground to push up and tilt. A swinging one clears what is near. */
function stepsOver(path: readonly Footing[], floors: readonly number[], times: Float32Array, reach: number): number[] {
  const over = (which: 'low' | 'high') => path.map((footing, frame) => Math.max(footing[which] - floors[frame], 0))
  const [lows, clear] = [meansOf(over('low'), times, SWING_SECONDS / 2), envelopeOf(over('high'), times, SWING_SECONDS)]
  const swings = path.map(({ ankle }, frame) => {
    const metres = vec3.distance(ankle, (path[frame + 1] ?? path[frame - 1]).ankle)
    return smoothstep(...SWINGING, metres / times[1] / reach)
  })
  return meansOf(swings, times, SWING_SECONDS / 2).map(
    (swing, frame) => lows[frame] + swing * (clear[frame] - lows[frame]),
  )
}
