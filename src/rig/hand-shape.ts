import { vec3 } from 'gl-matrix'
import { directionBetween, newQuat, newVec3, rotateAbout, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { centreOf, farthestAlong } from '../math/vectors.ts'
import type { Extremity } from './extremity.ts'
import type { SoleShape } from './foot-shape.ts'

/** In body heights: the length of a hand that is only a joint. */
const BARE_LENGTH = 0.1
/** Shares of its length, for a hand with no skin. */
const BARE_HALF_WIDTH = 0.2
const BARE_HALF_THICKNESS = 0.07
/** Skin overrules anatomy only if it is this much wider than thick, and twisted by more than a thumb would explain. */
const PLAIN_FLATNESS = 1.5
const PLAIN_TWIST = 35 * RADIANS_PER_DEGREE

/** Forward, aside and up. A hand may touch on any side, but is sampled most closely on its palm. */
const OUTWARD = [-1, 0, 1]
  .flatMap((ahead) => [-1, 0, 1].flatMap((aside) => [-3, 0].map((up) => [ahead, aside, up])))
  .filter((parts) => parts.some(Boolean))
  .concat([-1, 0, 1].map((ahead) => [ahead, 0, 3]))

/** `forearmInScene` is the direction that a hand with nothing to show its own is taken to have. */
export function handShapeOf(hand: Extremity, forearmInScene: Readonly<Vec3>): SoleShape {
  const skin = hand.skin.map(({ fromEnd }) => fromEnd)
  const joints = hand.joints.map(({ fromEnd }) => fromEnd)
  const forward: Vec3 = [...forearmInScene]
  if (!hand.isStump) directionBetween(forward, newVec3(), centreOf(skin.length > 0 ? skin : joints))
  // With the arms held out, palms face down.
  const outward: Vec3 = [hand.isOnTheLeft ? 1 : -1, 0, 0]
  const up = vec3.transformQuat(newVec3(), Y_AXIS, shortestTurn(newQuat(), outward, forward)) as Vec3
  rotateAbout(up, up, forward, twistOf(skin, forward, up))
  const rollAxis = vec3.cross(newVec3(), up, forward) as Vec3
  const inHand = (ahead: number, aside: number, above: number): Vec3 => {
    const point = vec3.scale(newVec3(), forward, ahead)
    return vec3.scaleAndAdd(point, vec3.scaleAndAdd(point, point, rollAxis, aside), up, above) as Vec3
  }

  const points = [newVec3(), ...skin]
  if (skin.length === 0) {
    const length = vec3.dot(farthestAlong([newVec3(), ...joints], forward), forward) || BARE_LENGTH * hand.bodyMetres
    for (const [ahead, aside, above] of OUTWARD) {
      const height = Math.sign(above) * BARE_HALF_THICKNESS * length
      points.push(inHand(((ahead + 1) / 2) * length, aside * BARE_HALF_WIDTH * length, height))
    }
    points.push(...joints)
  }
  const contacts = new Set(OUTWARD.map(([ahead, aside, above]) => farthestAlong(points, inHand(ahead, aside, above))))
  const level = vec3.dot(farthestAlong(points, inHand(0, 0, -1)), up)
  const heel = inHand(vec3.dot(farthestAlong(points, inHand(-1, 0, 0)), forward), 0, level)
  const tip = inHand(vec3.dot(farthestAlong(points, forward), forward), 0, level)
  return { contacts: [...contacts], up, rollAxis, heel, ball: tip, tip, toeNodes: [] }
}

/** How far round `forward` the skin's thinnest direction lies from `up`, or zero where that is not plain. */
function twistOf(skin: readonly Vec3[], forward: Readonly<Vec3>, up: Readonly<Vec3>): number {
  const aside = vec3.cross(newVec3(), up, forward)
  let [wide, thick, mixed] = [0, 0, 0]
  for (const point of skin) {
    wide += vec3.dot(point, aside) ** 2
    thick += vec3.dot(point, up) ** 2
    mixed += vec3.dot(point, aside) * vec3.dot(point, up)
  }
  const spread = Math.hypot(wide - thick, 2 * mixed)
  const isFlat = wide + thick + spread > PLAIN_FLATNESS ** 2 * (wide + thick - spread)
  const radians = Math.atan2(2 * mixed, wide - thick) / 2
  return isFlat && Math.abs(radians) > PLAIN_TWIST ? radians : 0
}
