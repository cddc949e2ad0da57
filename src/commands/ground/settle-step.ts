import { quat } from 'gl-matrix'
import { offsetBetween } from '../../curves/seam.ts'
import type { Pin } from '../../document/document.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { Footprint } from '../../ground/footprint.ts'
import { HIGHEST_STEP } from '../../ground/rest-on-ground.ts'
import { newQuat, newVec3, shortestTurn, Y_AXIS } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { sum } from '../../math/vectors.ts'

interface Settling {
  /** What is left of the animator's change. */
  pushed: number[]
  /** What the ground adds to it. */
  grounding: { channel: 'rotation' | 'position'; change: number[] }[]
}

/** A locked foot that is moved or turned stands on the ground as it stood before, whatever height it was let go at. */
export function settlingOf(
  evaluator: ActorEvaluator,
  leg: ChainStep,
  lock: Pin,
  channel: 'position' | 'rotation',
  change: number[],
): Settling {
  const { contactsFromEnd } = evaluator.rest.soleOf(leg.chain)
  const footprint = new Footprint()
  const measured = (place: Vec3, turn: Quat): Footprint => {
    const lookFrom = Math.max(place[1], wantedHeight) + HIGHEST_STEP * leg.measureReach()
    footprint.measure(contactsFromEnd, place, turn, evaluator.ground(), lookFrom)
    return footprint
  }
  const tiltAt = (place: Vec3, turn: Quat): Quat =>
    shortestTurn(newQuat(), Y_AXIS, measured(place, turn).slopeNormal(newVec3()))
  const wantedHeight = lock.position[1] + (channel === 'position' ? change[1] : 0)
  const pushed = channel === 'position' ? change.with(1, 0) : change
  const oldTurn = lock.rotation ?? newQuat()
  const place = channel === 'position' ? sum(lock.position, pushed as Vec3) : lock.position
  const turn = (channel === 'rotation' ? quat.multiply(newQuat(), change as Quat, oldTurn) : [...oldTurn]) as Quat
  // A leg that rests on the ground tilts by itself.
  const tilt = leg.chain.ground
    ? newQuat()
    : (offsetBetween(tiltAt(lock.position, oldTurn), tiltAt(place, turn)) as Quat)
  const oldDepth = measured(lock.position, oldTurn).depthMetres
  const rise = measured(place, quat.multiply(turn, tilt, turn) as Quat).depthMetres - oldDepth
  return {
    pushed,
    grounding: [
      { channel: 'rotation', change: tilt },
      { channel: 'position', change: [0, rise, 0] },
    ],
  }
}
