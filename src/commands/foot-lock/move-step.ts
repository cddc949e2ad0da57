// Moving a locked foot moves its whole step: the swing leads to the new place, and it stands on the ground there.
import { quat, vec3 } from 'gl-matrix'
import { offsetBetween } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { isHeard } from '../../document/queries.ts'
import { addOffset } from '../../evaluate/sources.ts'
import { newVec3, unrotate } from '../../math/geometry.ts'
import { smoothstep } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { finished } from '../../math/work.ts'
import { FootTrace } from '../../review/foot-trace.ts'
import { framesIn, framesOf, type Run } from '../../review/frames.ts'
import { sceneOf, secondsOf } from '../clip-edits/channels.ts'
import { currentPartOf, evaluatedAt, withPartFields } from '../context.ts'
import { settlingOf } from '../ground/settle-step.ts'
import { groundLayerOf } from '../ground/stale-ground.ts'
import { withOffsetsAdded } from '../offset-tracks.ts'
import { sinkingOffsets } from './sinking.ts'

/** How far a swing is followed where no other lock ends it. */
const LONGEST_SWING_SECONDS = 1.5
/** In leg lengths. A foot that goes less far between two locks has taken no step. */
const LEAST_STEP = 0.1
const SAME_STEP_SECONDS = 0.5
/** In metres a frame, so that a foot that takes no step glides to its new place. */
const LEAST_PROGRESS = 1e-4
/** How long the hips' dip outlasts the step. */
const DIP_SECONDS = 0.5
const NEGLIGIBLE = 1e-5

/** `wanted` is the lock's new place or turn. The change is kept as a push under the locks, so it outlasts them. */
export function withStepMoved(
  document: ProjectDocument,
  actor: Actor,
  lock: Pin,
  channel: 'position' | 'rotation',
  wanted: readonly number[],
  assets: Assets,
): ProjectDocument {
  const { control } = lock
  const change = offsetBetween(lock[channel] ?? wanted, wanted)
  if (Math.hypot(...change.slice(0, 3)) < NEGLIGIBLE) return document
  const part = currentPartOf(document, actor)
  const evaluator = evaluatedAt(document, actor, lock.from, assets)
  const leg = evaluator.chainOf(evaluator.control(control))
  if (!leg) return document
  const own = part.pins.filter((pin) => pin.control === control)
  const step = stepOf(lock, own, LEAST_STEP * leg.measureReach())
  const frames = framesOf(secondsOf(document, assets))
  const { run, shares } = sharesOf(document, actor, step, own, assets)

  const groundLayer = groundLayerOf(part)
  const isGrounded = groundLayer && isHeard(part, groundLayer, control)
  const settling = isGrounded ? settlingOf(evaluator, leg, lock, channel, change) : { pushed: change, grounding: [] }
  const changes = [
    { role: 'pushes' as const, channel, change: settling.pushed },
    ...settling.grounding.map((each) => ({ role: 'ground' as const, ...each })),
  ]
  const moved = new Map(step.map((pin) => [pin, structuredClone(pin)]))
  let result = document
  for (const { role, channel, change } of changes) {
    for (const pin of moved.values()) if (pin[channel]) addOffset(pin[channel], change, 1)
    const stored = [...unrotate(newVec3(), change as Vec3, evaluator.actorSpace.rotation), ...change.slice(3)]
    const values = shares.map((share) =>
      channel === 'position'
        ? stored.map((metres) => share * metres)
        : quat.slerp([], quat.create(), stored as Quat, share),
    ) as number[][]
    result = withOffsetsAdded(result, actor, role, { control, channel, values }, run.first, frames)
  }
  const pins = part.pins.map((pin) => moved.get(pin) ?? pin)
  result = withPartFields(result, actor, { pins })

  const [from, to] = [run.first, run.last].map((frame) => frame * frames.secondsEach)
  const dips = finished(sinkingOffsets(result, document, actor, [{ control, from, to }], frames, false, assets))
  const reach = Math.round(DIP_SECONDS / frames.secondsEach)
  const first = Math.max(run.first - reach, 0)
  return dips.reduce(
    (earlier, dip) =>
      withOffsetsAdded(
        earlier,
        actor,
        'lock',
        { ...dip, values: dip.values.slice(first, run.last + reach) },
        first,
        frames,
      ),
    result,
  )
}

/** A foot that shifts its weight has several locks in one step. */
function stepOf(lock: Pin, own: readonly Pin[], leastMetres: number): Pin[] {
  const areOfOneStep = (a: Pin | undefined, b: Pin | undefined): boolean =>
    !!a?.isLock &&
    !!b?.isLock &&
    b.from - a.to < SAME_STEP_SECONDS &&
    vec3.distance(a.position, b.position) < leastMetres
  let [first, last] = [own.indexOf(lock), own.indexOf(lock)]
  while (areOfOneStep(own[first - 1], own[first])) first--
  while (areOfOneStep(own[last], own[last + 1])) last++
  return own.slice(first, last + 1)
}

/** How much of the move each frame takes. It grows as the foot travels, so the steps to either side do not slide. */
function sharesOf(
  document: ProjectDocument,
  actor: Actor,
  step: readonly Pin[],
  own: readonly Pin[],
  assets: Assets,
): { run: Run; shares: number[] } {
  const seconds = secondsOf(document, assets)
  const { secondsEach } = framesOf(seconds)
  const [arrival, departure] = [step[0], step[step.length - 1]]
  const [earlier, later] = [own[own.indexOf(arrival) - 1], own[own.indexOf(departure) + 1]]
  const [first, lands, leaves, last] = [
    Math.max(earlier?.to ?? 0, arrival.from - LONGEST_SWING_SECONDS),
    arrival.from,
    departure.to,
    Math.min(later?.from ?? seconds, departure.to + LONGEST_SWING_SECONDS),
  ].map((time) => Math.round(Math.min(time, seconds) / secondsEach))
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const swing = (run: Run, isOpenEnded: boolean): number[] | null => {
    const [foot] = FootTrace.allOf(evaluator).filter(
      ({ leg }) => leg === evaluator.chainOf(evaluator.control(arrival.control)),
    )
    let metres = 0
    const travelled = framesIn(run).map((frame, i) => {
      scene.evaluateWithControls(frame * secondsEach)
      foot.note()
      if (i > 0) metres += LEAST_PROGRESS + vec3.length(foot.slipBetween(i - 1, i))
      return metres
    })
    // A clip that begins or ends on this step has no swing there.
    if (metres === 0 || (isOpenEnded && metres < LEAST_STEP * foot.legMetres)) return null
    return travelled.map((each) => smoothstep(0, metres, each))
  }
  const coming = swing({ first, last: lands }, first === 0 && !earlier)
  const going = swing({ first: leaves, last }, !later && last * secondsEach > seconds - secondsEach / 2)
  const shares = framesIn({ first, last }).map((frame) =>
    frame < lands ? (coming?.[frame - first] ?? 1) : frame > leaves ? 1 - (going?.[frame - leaves] ?? 0) : 1,
  )
  return { run: { first, last }, shares }
}
