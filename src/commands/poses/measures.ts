// The measures by which a pose goes from one body to another.
import { quat, vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { JointSpace } from '../../evaluate/joint-driver.ts'
import { newQuat, newVec3, turnFromAxes, unitAcross } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { centreOf } from '../../math/vectors.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { statureOf } from '../../rig/stature.ts'
import type { Stand } from './stand.ts'

/** The same for two actors whose controls mean the same: a hash of the skeleton, its placement and its chains. */
export function bodyOf({ model: { skeleton }, posed: { actor } }: Stand): string {
  const { rotation, scale } = actor.fileToScene
  const numbers = [...skeleton.restLocals, ...rotation, scale].map((number) => Math.round(number * 1e4))
  const chains = actor.rig.chains.map(({ name, joints }) => [name, joints])
  let hash = 0
  for (const letter of JSON.stringify([skeleton.names, numbers, chains]))
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0
  return hash.toString(36)
}

/** In the actor's space. */
export function restPositionOf({ rest, actor }: ActorEvaluator, node: number): Vec3 {
  return vec3.subtract(newVec3(), rest.pose.positionOf(node, newVec3()), actor.home) as Vec3
}

/** In metres. With no legs, it is half of the height. */
export function legLengthOf({ posed: { chains, actor }, model }: Stand): number {
  const legs = chains.filter(({ chain }) => chain.type === 'leg')
  const length = legs.reduce((sum, { reach }) => sum + reach / legs.length, 0)
  return length || statureOf(model, actor.fileToScene).height / 2
}

/** How a hand is turned at rest from pointing along X with its back toward Y. Any other end is taken as it rests. */
export function restTurnOfEnd(evaluator: ActorEvaluator, chain: Chain): Quat {
  if (chain.type !== 'arm') return newQuat()
  const [wrist, elbow] = [endOf(chain), chain.joints[1]].map((node) => restPositionOf(evaluator, node))
  const knuckles = chain.fingers.flatMap(({ name, joints }) =>
    name === 'thumb' ? [] : [restPositionOf(evaluator, joints[0])],
  )
  const [from, to] = knuckles.length > 0 ? [wrist, centreOf(knuckles)] : [elbow, wrist]
  const { rest } = evaluator
  // Fingers tell which side is the back more surely than the skin does.
  const back = chain.fingers.length > 0 ? rest.knucklesOf(chain).back : rest.soleOf(chain).upAtRest
  return turnFromAxes(newQuat(), unitAcross(to, vec3.subtract(to, to, from) as Vec3, back), back)
}

/** Restates a finger joint's own turn between the joint's axes and its hand's. */
export function restated(
  evaluator: ActorEvaluator,
  arm: Chain,
  node: number,
  turn: readonly number[],
  to: 'hand' | 'joint',
): Quat {
  const { pose } = evaluator.rest
  const space = new JointSpace(node, pose, pose, () => undefined)
  const hand = restTurnOfEnd(evaluator, arm)
  const [out, undone] = [[...turn] as Quat, quat.conjugate(newQuat(), hand)]
  if (to === 'hand') {
    space.toScene('rotation', out)
    quat.multiply(out, quat.multiply(out, undone, out), hand)
  } else space.fromScene('rotation', quat.multiply(out, quat.multiply(out, hand, out), undone) as Quat)
  return out
}
