// Where an elbow or a knee faces when nobody says otherwise.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, shortestTurn, turnBetween, unitAcross, unrotate } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Chain } from './rig.ts'

interface Habit {
  /** The middle of a left limb's range. Any field of bends must flip somewhere, and this one does so just opposite. */
  home: Vec3
  /** Which way the joint faces when the limb points at `home`. */
  bendAtHome: Vec3
  /** How much of the end's twist the joint follows. */
  twistShare: number
}

function habit(home: Vec3, bend: Vec3, twistShare: number): Habit {
  vec3.normalize(home, home)
  return { home, bendAtHome: unitAcross(bend, bend, home), twistShare }
}

const HABITS: Record<Chain['type'], Habit> = {
  arm: habit([0.6, -0.15, 0.78], [0.5, -0.8, -0.5], 0),
  leg: habit([0, -0.9, 0.44], [0, 0, 1], 0.6),
}

const direction = newVec3()
const turn = newQuat()

/** The bend for a limb that points along `axisInScene`, on a trunk that is turned from rest by `trunkTurn`. */
export function naturalBend(out: Vec3, chain: Chain, axisInScene: Readonly<Vec3>, trunkTurn: Readonly<Quat>): Vec3 {
  const { home, bendAtHome } = HABITS[chain.type]
  const mirror = chain.side === 'left' ? 1 : -1
  unrotate(direction, axisInScene, trunkTurn)
  direction[0] *= mirror
  vec3.transformQuat(out, bendAtHome, shortestTurn(turn, home, direction))
  out[0] *= mirror
  vec3.transformQuat(out, out, trunkTurn)
  return out
}

/** How far the joint swings round the axis, in radians, when the end is turned away from where the limb carries it. */
export function swivelForEndTurn(
  chain: Chain,
  axisInScene: Readonly<Vec3>,
  carriedTurn: Readonly<Quat>,
  endTurn: Readonly<Quat>,
): number {
  turnBetween(turn, carriedTurn, endTurn)
  // The sine of the twist rather than the twist, which would leap at half a turn.
  return HABITS[chain.type].twistShare * 2 * turn[3] * vec3.dot(turn, axisInScene)
}
