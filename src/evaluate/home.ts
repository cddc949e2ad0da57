// How an actor stands at home.
import { vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { angleBetween, newVec3, X_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { centreOf } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { restOf } from './rest.ts'

const AS_GOOD_AS_FRONT = 3 * RADIANS_PER_DEGREE

/** Knees, mirrors, retargeting and exports all take a body at home to face +Z. It may be turned only toward that. */
export function turnsFromFront(actor: Actor, model: Model, turn: Readonly<Quat>): boolean {
  const { pose } = restOf(actor, model)
  const sides = ['left', 'right'].map((side) =>
    actor.rig.chains.filter((chain) => chain.type === 'leg' && chain.side === side),
  )
  if (sides.some(({ length }) => length === 0)) return false
  const [to, from] = sides.map((legs) => centreOf(legs.map(({ joints }) => pose.positionOf(joints[0], newVec3()))))
  const across = vec3.subtract(newVec3(), to, from) as Vec3
  const turned = vec3.transformQuat(newVec3(), across, turn) as Vec3
  return angleBetween(turned, X_AXIS) > angleBetween(across, X_AXIS) + AS_GOOD_AS_FRONT
}

/** The same actor, come down from a home that is off the floor. Its local transforms are unchanged. */
export function onFloor(actor: Actor): Actor {
  const { home, fileToScene } = actor
  if (home[1] === 0) return actor
  const position = vec3.subtract(newVec3(), fileToScene.position, [0, home[1], 0]) as Vec3
  return { ...actor, home: [home[0], 0, home[2]], fileToScene: { ...fileToScene, position } }
}
