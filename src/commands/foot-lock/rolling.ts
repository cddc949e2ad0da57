// A pin holds a foot only while it is flat. As it rolls on its heel or its ball, offsets keep that point still instead.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { newVec3, unrotate } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { Measured } from '../../math/work.ts'
import { eased, type Wish } from '../../retarget/ease.ts'
import { FootTrace } from '../../review/foot-trace.ts'
import { type Frames, framesIn, runsWhere } from '../../review/frames.ts'
import { controlName } from '../../rig/controls.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import type { Locking } from './find-locks.ts'
import { framesWithin } from './stands.ts'

/** How long an offset takes to die away in the swing. */
const FADE_SECONDS = 0.08
/** In leg lengths. A longer slide is meant, and is only shortened by this much. */
const MOST_SLIDE = 0.25
const PRICES = { leavingPin: 1e6, slipping: 60, sinking: 400 }

/** By control, the offset that each frame needs, as a layer stores it. The document has the pins and their eases. */
export function* rollingOffsets(
  document: ProjectDocument,
  actor: Actor,
  { locks, stands, belt, clearances }: Locking,
  frames: Frames,
  isLoop: boolean,
  assets: Assets,
): Measured<Map<string, Vec3[]>> {
  const { count, secondsEach } = frames
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const feet = FootTrace.allOf(evaluator)
  const headings: Quat[] = []
  for (let frame = 0; frame < count; frame++) {
    scene.evaluateWithControls(frame * secondsEach)
    for (const foot of feet) foot.noteAsAimed()
    headings.push([...evaluator.actorSpace.rotation])
    yield frame / count
  }
  // A loop is solved for three laps, of which the middle one then ends as it begins.
  const lap = count - 1
  const times = Float32Array.from({ length: isLoop ? 3 * lap + 1 : count }, (_, frame) => frame * secondsEach)
  const solved = (wishAt: (frame: number) => Wish): Float64Array =>
    eased(times, FADE_SECONDS, (frame) => wishAt(isLoop ? frame % lap : frame)).subarray(isLoop ? lap : 0)
  const drift = vec3.scale(newVec3(), belt ?? newVec3(), secondsEach) as Vec3
  const offsets = new Map<string, Vec3[]>()
  for (const [i, foot] of feet.entries()) {
    const control = controlName('target', foot.leg.chain)
    if (!stands.some((stand) => stand.control === control)) continue
    const [isPinned, isDown] = [locks, stands].map((each) => framesWithin(each, control, frames, isLoop))
    const slips = slipsOf(foot, drift, (frame) => !!isDown[frame] && !!isDown[frame + 1])
    const held = (frame: number): Wish => ({ value: 0, price: isPinned[frame] * PRICES.leavingPin })
    const across = (axis: number) => (frame: number) => {
      const slip = slips.get(frame)
      return slip ? { ...held(frame), change: -slip[axis], changePrice: PRICES.slipping } : held(frame)
    }
    // The turn that a pin leaves a foot with must not put its toes into the ground, or lift it off.
    const upward = (frame: number): Wish => {
      const [was, is] = [clearances[i][frame], foot.clearances[frame]]
      const value = clamp(is, Math.min(was, 0), isDown[frame] ? Math.max(was, 0) : Infinity) - is
      return isPinned[frame] || value === 0 ? held(frame) : { value, price: PRICES.sinking }
    }
    const axes: Float64Array[] = []
    for (const wishAt of [across(0), upward, across(2)]) {
      yield 1
      axes.push(solved(wishAt))
    }
    const [xs, ys, zs] = axes
    offsets.set(
      control,
      headings.map((heading, frame) => unrotate(newVec3(), [xs[frame], ys[frame], zs[frame]], heading)),
    )
  }
  return offsets
}

/** By frame, how much of the foot's move to the next one is to be taken back. */
function slipsOf(foot: FootTrace, drift: Vec3, isDown: (frame: number) => boolean): Map<number, Vec3> {
  const slips = new Map<number, Vec3>()
  for (const run of runsWhere({ first: 0, last: foot.clearances.length - 2 }, isDown)) {
    const moves = framesIn(run).map((frame) =>
      vec3.subtract(newVec3(), foot.slipBetween(frame, frame + 1, drift), drift),
    )
    const [x, , z] = moves.reduce((total, move) => vec3.add(total, total, move), newVec3())
    const share = Math.min((MOST_SLIDE * foot.legMetres) / Math.hypot(x, z), 1)
    for (const [i, move] of moves.entries()) slips.set(run.first + i, vec3.scale(move, move, share) as Vec3)
  }
  return slips
}
