// The shoulder goes a little way after a high or far hand.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import { eased } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Limb } from './limb.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** The most that the shoulder travels each way at a strength of 1, in arm lengths. */
const MOST_LIFT = 0.11
const MOST_FORWARD = 0.06
const MOST_BACK = 0.04
/** Where the hand is when each of those begins, and how much further a swing takes to be whole, in arm lengths. */
const LIFT_FROM = -0.1
const FORWARD_FROM = 0.3
const BACK_FROM = 0.1
const SWING_RANGE = 0.8
/** A hand right across the chest counts as this much further ahead, in arm lengths. */
const CROSSING_AHEAD = 0.6
/** A person's clavicle, in arm lengths. A shorter one turns no further than this would, and a longer one turns less. */
const HUMAN_LENGTH = 0.27
const MOST_STRENGTH = 2
const NO_LENGTH = 1e-12

const shift = newVec3()
const presentShift = newVec3()
const along = newVec3()
const turn = newQuat()

/** What never changes about a clavicle. */
export interface Clavicle {
  node: number
  limb: Limb
  side: 'left' | 'right'
  strength: number
}

/**
 * Turns the clavicle by as much as the target asks for beyond what the hand's present place does, so that a rest pose
 * or a clip keeps its own shoulders until the hand is moved. It comes before the arm is solved.
 */
export function liftClavicle(
  { node, limb, side, strength }: Clavicle,
  targetInScene: Readonly<Vec3>,
  chestTurn: Readonly<Quat>,
  pose: PoseBuffer,
): void {
  const hand = pose.placed(limb.end)
  const elbow = pose.placed(limb.lower)
  const { x, y, z } = pose.placed(limb.upper)
  const pivot = pose.placed(node)
  const upperLength = Math.sqrt((elbow.x - x) ** 2 + (elbow.y - y) ** 2 + (elbow.z - z) ** 2)
  const lowerLength = Math.sqrt((hand.x - elbow.x) ** 2 + (hand.y - elbow.y) ** 2 + (hand.z - elbow.z) ** 2)
  const perArm = 1 / (upperLength + lowerLength)
  const outward = side === 'left' ? 1 : -1
  shift[0] = (targetInScene[0] - x) * perArm
  shift[1] = (targetInScene[1] - y) * perArm
  shift[2] = (targetInScene[2] - z) * perArm
  presentShift[0] = (hand.x - x) * perArm
  presentShift[1] = (hand.y - y) * perArm
  presentShift[2] = (hand.z - z) * perArm
  toShiftInChest(shift, outward, chestTurn)
  toShiftInChest(presentShift, outward, chestTurn)
  vec3.transformQuat(shift, vec3.subtract(shift, shift, presentShift), chestTurn)

  const length = Math.sqrt((x - pivot.x) ** 2 + (y - pivot.y) ** 2 + (z - pivot.z) ** 2)
  along[0] = (x - pivot.x) / length
  along[1] = (y - pivot.y) / length
  along[2] = (z - pivot.z) / length
  if (length <= NO_LENGTH) vec3.transformQuat(along, vec3.set(along, outward, 0, 0), chestTurn)
  const axisX = along[1] * shift[2] - along[2] * shift[1]
  const axisY = along[2] * shift[0] - along[0] * shift[2]
  const axisZ = along[0] * shift[1] - along[1] * shift[0]
  const travel = Math.sqrt(axisX * axisX + axisY * axisY + axisZ * axisZ)
  const radians = (Math.min(strength, MOST_STRENGTH) * travel) / Math.max(length * perArm, HUMAN_LENGTH)
  // An arm of no length gives no number, and stops here too.
  if (!(radians > 0)) return
  turn[0] = axisX
  turn[1] = axisY
  turn[2] = axisZ
  turn[3] = travel / Math.tan(radians / 2)
  pose.turnBy(node, turn)
}

/** Changes a hand's place from its shoulder into where that draws the shoulder. Both are in arm lengths. */
function toShiftInChest(place: Vec3, outward: number, chestTurn: Readonly<Quat>): void {
  unrotate(place, place, chestTurn)
  // Past the arm's reach, only the direction counts.
  const scale = 1 / Math.max(1, Math.sqrt(place[0] ** 2 + place[1] ** 2 + place[2] ** 2))
  const inward = -outward * place[0] * scale
  const up = place[1] * scale
  const forward = place[2] * scale
  const ahead = forward + CROSSING_AHEAD * eased(Math.max(inward, 0))
  const forwardShare = eased(Math.min(Math.max((ahead - FORWARD_FROM) / SWING_RANGE, 0), 1))
  const backShare = eased(Math.min(Math.max((-forward - BACK_FROM) / SWING_RANGE, 0), 1))
  place[0] = 0
  place[1] = MOST_LIFT * eased(Math.max((up - LIFT_FROM) / (1 - LIFT_FROM), 0))
  place[2] = MOST_FORWARD * forwardShare - MOST_BACK * backShare
}
