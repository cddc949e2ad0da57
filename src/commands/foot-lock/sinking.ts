// The hips' dip that lets the legs reach their locked feet.
import { vec3 } from 'gl-matrix'
import { fitTrack } from '../../curves/fit-track.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { controlName } from '../../rig/controls.ts'
import { frameTimesOf, sceneOf } from '../clip-edits/channels.ts'

/** A dip comes on over about twice this many frames. */
const SOFT_FRAMES = 4
const TOLERANCE_METRES = 2e-4
/** Shares of a leg's length. A knee snaps as it straightens, so it goes no straighter than this, or than it was. */
const STRAIGHTEST = 0.99
const MOST_SINKING = 0.25
/** How long before and after a lock the leg is looked after. */
const NEAR_SECONDS = 0.1
const NEGLIGIBLE_METRES = 1e-5

/** Additive tracks for the trunk, or none if every locked foot is within reach. */
export function sinkingTracks(
  document: ProjectDocument,
  unlocked: ProjectDocument,
  actor: Actor,
  seconds: number,
  isLoop: boolean,
  assets: Assets,
): KeyTrack[] {
  if (actor.rig.hips === null) return []
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const before = sceneOf(unlocked, assets)
  const times = frameTimesOf(seconds)
  const locks = evaluator.part.pins.filter(({ isLock }) => isLock)
  const isLocked = ({ chain }: ChainStep, time: number): boolean =>
    (isLoop ? [time - seconds, time, time + seconds] : [time]).some((lapped) =>
      locks.some(
        ({ control, from, to }) =>
          lapped > from - NEAR_SECONDS && lapped < to + NEAR_SECONDS && control === controlName('target', chain),
      ),
    )
  const needs = times.map((time) => {
    for (const each of [scene, before]) each.evaluateWithControls(time)
    const { chains } = before.actorNamed(actor.name)
    return Math.max(
      0,
      ...evaluator.chains.map((leg, i) => (isLocked(leg, time) ? sinkingFor(leg, chains[i], evaluator) : 0)),
    )
  })
  if (needs.every((metres) => metres === 0)) return []
  const last = times.length - 1
  const around = (numbers: number[], frame: number, reach: number): number[] =>
    Array.from({ length: 2 * reach + 1 }, (_, i) => frame + i - reach).map(
      (other) => numbers[isLoop ? ((other % last) + last) % last : Math.min(Math.max(other, 0), last)],
    )
  const blurred = (numbers: number[]): number[] =>
    numbers.map(
      (_, frame) => around(numbers, frame, SOFT_FRAMES).reduce((sum, metres) => sum + metres) / (2 * SOFT_FRAMES + 1),
    )
  // Widened by as much as it is then blurred, it is nowhere less than what is needed.
  const dips = blurred(blurred(needs.map((_, frame) => Math.max(...around(needs, frame, 2 * SOFT_FRAMES)))))
  const keys = fitTrack({ times, values: dips.flatMap((metres) => [0, 0 - metres, 0]), width: 3 }, TOLERANCE_METRES)
  // A chest that is held in place would not come down with the hips.
  const trunk = (['hips', 'chest', 'head'] as const).filter(
    (control) => control === 'hips' || (actor.rig[control] !== null && evaluator.control(control).position.isDriven),
  )
  return trunk.map((control) => ({ control, channel: 'position', keys }))
}

function sinkingFor(leg: ChainStep, unlocked: ChainStep, evaluator: ActorEvaluator): number {
  const reach = leg.measureReach() * (1 - leg.chain.softness)
  const wasMetres = vec3.distance(unlocked.swivel.root, unlocked.aim.target)
  const allowed = Math.max(STRAIGHTEST * reach, wasMetres < reach + NEGLIGIBLE_METRES ? wasMetres : 0)
  const [x, height, z] = vec3.subtract(newVec3(), leg.swivel.root, leg.aim.target) as Vec3
  if (Math.hypot(x, height, z) < allowed + NEGLIGIBLE_METRES) return 0
  // A leg that grounds itself has had the hips sunk for it already, and they would rise again by as much.
  const hips = evaluator.pose.positionOf(evaluator.actor.rig.hips ?? 0, newVec3())
  const sunk = Math.max(evaluator.control('hips').position.value[1] - hips[1], 0)
  return Math.min(sunk + height - Math.sqrt(Math.max(allowed ** 2 - x * x - z * z, 0)), MOST_SINKING * reach)
}
