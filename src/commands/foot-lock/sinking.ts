// The hips' dip that lets the legs reach their locked feet.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { newVec3 } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Measured } from '../../math/work.ts'
import type { Frames } from '../../review/frames.ts'
import { controlName } from '../../rig/controls.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import type { Offsets } from '../offset-tracks.ts'
import { framesWithin, type Stand } from './stands.ts'

/** A dip comes on over about twice this many frames. */
const SOFT_FRAMES = 4
/** Shares of a leg's length. A knee snaps as it straightens, so it goes no straighter than this, or than it was. */
const STRAIGHTEST = 0.99
const MOST_SINKING = 0.25
/** How long before and after a lock the leg is looked after. */
const NEAR_SECONDS = 0.1
const NEGLIGIBLE_METRES = 1e-5

/** For the trunk, or none if every foot that is held is within reach. */
export function* sinkingOffsets(
  document: ProjectDocument,
  unlocked: ProjectDocument,
  actor: Actor,
  held: readonly Stand[],
  frames: Frames,
  isLoop: boolean,
  assets: Assets,
): Measured<Offsets[]> {
  if (actor.rig.hips === null) return []
  const [scene, before] = [document, unlocked].map((each) => sceneOf(each, assets))
  const evaluator = scene.actorNamed(actor.name)
  const { chains } = before.actorNamed(actor.name)
  const areHeld = chains.map(({ chain }) =>
    framesWithin(held, controlName('target', chain), frames, isLoop, NEAR_SECONDS),
  )
  const needs: number[] = []
  for (let frame = 0; frame < frames.count; frame++) {
    if (areHeld.some((isHeld) => isHeld[frame])) scene.evaluateWithControls(frame * frames.secondsEach)
    const stretched = evaluator.chains.flatMap((leg, i) => (areHeld[i][frame] && isStretched(leg) ? i : []))
    if (stretched.length > 0) before.evaluateWithControls(frame * frames.secondsEach)
    needs.push(Math.max(0, ...stretched.map((i) => sinkingFor(evaluator.chains[i], chains[i], evaluator))))
    yield frame / frames.count
  }
  if (needs.every((metres) => metres === 0)) return []
  const last = frames.count - 1
  const folded = (numbers: number[], reach: number, fold: (sofar: number, metres: number) => number): number[] =>
    numbers.map((_, frame) => {
      let result = 0
      for (let other = frame - reach; other <= frame + reach; other++)
        result = fold(result, numbers[isLoop ? ((other % last) + last) % last : clamp(other, 0, last)])
      return result
    })
  const blurred = (numbers: number[]): number[] =>
    folded(numbers, SOFT_FRAMES, (sum, metres) => sum + metres / (2 * SOFT_FRAMES + 1))
  // Widened by as much as it is then blurred, it is nowhere less than what is needed.
  const values = blurred(blurred(folded(needs, 2 * SOFT_FRAMES, Math.max))).map((metres) => [0, 0 - metres, 0])
  // A chest that is held in place would not come down with the hips.
  const trunk = (['hips', 'chest', 'head'] as const).filter(
    (control) => control === 'hips' || (actor.rig[control] !== null && evaluator.control(control).position.isDriven),
  )
  return trunk.map((control) => ({ control, channel: 'position', values }))
}

const reachOf = (leg: ChainStep): number => leg.measureReach() * (1 - leg.chain.softness)

const isStretched = (leg: ChainStep): boolean =>
  vec3.distance(leg.line.root, leg.aim.target) > STRAIGHTEST * reachOf(leg)

function sinkingFor(leg: ChainStep, unlocked: ChainStep, evaluator: ActorEvaluator): number {
  const reach = reachOf(leg)
  const wasMetres = vec3.distance(unlocked.line.root, unlocked.aim.target)
  const allowed = Math.max(STRAIGHTEST * reach, wasMetres < reach + NEGLIGIBLE_METRES ? wasMetres : 0)
  const [x, height, z] = vec3.subtract(newVec3(), leg.line.root, leg.aim.target) as Vec3
  if (Math.hypot(x, height, z) < allowed + NEGLIGIBLE_METRES) return 0
  // A leg that grounds itself has had the hips sunk for it already, and they would rise again by as much.
  const hips = evaluator.pose.positionOf(evaluator.actor.rig.hips ?? 0, newVec3())
  const sunk = Math.max(evaluator.control('hips').position.value[1] - hips[1], 0)
  return Math.min(sunk + height - Math.sqrt(Math.max(allowed ** 2 - x * x - z * z, 0)), MOST_SINKING * reach)
}
