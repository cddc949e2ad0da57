// One tolerance in metres, in the units in which each channel is stored.
import { vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { newVec3, X_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { type ChannelName, isWeight, nodeOf } from '../rig/controls.ts'
import { isWithin } from '../rig/skeleton.ts'

/** A last joint still carries a hand or a head. As a share of the actor's size. */
const SHORTEST_LEVER = 0.08
/** Of an actor with no joints to measure. */
const USUAL_METRES = 1

/** The actor must have been evaluated. A rotation's tolerance is in radians. */
export function storedTolerance(
  evaluator: ActorEvaluator,
  control: LiveControl,
  channel: ChannelName,
  metres: number,
): number {
  if (channel === 'position') {
    const [origin, unit]: Vec3[] = [newVec3(), [...X_AXIS]]
    for (const point of [origin, unit]) control.position.space.toScene('position', point)
    return metres / (vec3.distance(origin, unit) || 1)
  }
  const size = reachFrom(evaluator, null) || USUAL_METRES
  // From none to all of a weight, a limb may swing half as far as the actor is tall.
  if (channel === 'value' && isWeight(control)) return metres / (size / 2)
  const lever = Math.max(reachFrom(evaluator, nodeOf(control, evaluator.actor.rig)), SHORTEST_LEVER * size)
  return metres / lever / (channel === 'value' ? RADIANS_PER_DEGREE : 1)
}

/** At rest, how far a joint is from the farthest that it carries. With none, the same from where root stands. */
function reachFrom({ rest: { pose }, actor }: ActorEvaluator, node: number | null): number {
  const { skeleton } = pose
  const pivot = node === null ? actor.home : pose.positionOf(node, newVec3())
  const carried = [...skeleton.joints].filter((joint) => node === null || isWithin(skeleton, joint, node))
  return carried.reduce((most, joint) => Math.max(most, vec3.distance(pivot, pose.positionOf(joint, newVec3()))), 0)
}
