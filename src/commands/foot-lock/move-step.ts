// Moving a locked foot moves its whole step: the swing leads to the new place, and it stands on the ground there.
import { quat } from 'gl-matrix'
import { SAME_TIME } from '../../curves/keys.ts'
import { offsetBetween } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { currentClipOf, isHeard } from '../../document/queries.ts'
import { addOffset } from '../../evaluate/sources.ts'
import { newVec3, unrotate } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { finished } from '../../math/work.ts'
import { framesOf } from '../../review/frames.ts'
import { secondsOf } from '../clip-edits/channels.ts'
import { currentPartOf, evaluatedAt, withPartFields } from '../context.ts'
import { settlingOf } from '../ground/settle-step.ts'
import { groundLayerOf } from '../ground/stale-ground.ts'
import { withOffsetsAdded } from '../offset-tracks.ts'
import { sinkingOffsets } from './sinking.ts'
import { sharesOf, stepOf } from './step.ts'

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
  const change = offsetBetween(lock[channel] ?? wanted, wanted)
  if (Math.hypot(...change.slice(0, 3)) < NEGLIGIBLE) return document
  const own = currentPartOf(document, actor).pins.filter(({ control }) => control === lock.control)
  const ends = [own[0], own[own.length - 1]]
  // The step across the seam of a closed loop is two locks, one at each end.
  const isAcrossSeam =
    !!currentClipOf(document).loopBlendSeconds &&
    own.length > 1 &&
    ends.includes(lock) &&
    ends.every(({ isLock }) => isLock) &&
    ends[0].from < SAME_TIME &&
    ends[1].to > secondsOf(document, assets) - SAME_TIME
  return (isAcrossSeam ? ends : [lock]).reduce(
    (earlier, each) => withOneStepMoved(earlier, actor, each, channel, change, assets),
    document,
  )
}

function withOneStepMoved(
  document: ProjectDocument,
  actor: Actor,
  lock: Pin,
  channel: 'position' | 'rotation',
  change: number[],
  assets: Assets,
): ProjectDocument {
  const { control } = lock
  const part = currentPartOf(document, actor)
  const evaluator = evaluatedAt(document, actor, lock.from, assets)
  const leg = evaluator.chainOf(evaluator.control(control))
  if (!leg || !part.pins.includes(lock)) return document
  const own = part.pins.filter((pin) => pin.control === control)
  const step = stepOf(lock, own, leg.measureReach())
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
