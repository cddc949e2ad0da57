// The shoulder goes a little way after a high or far hand.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, setVec3, unrotate } from '../math/geometry.ts'
import { clamp, lengthOf, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Limb } from './limb.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** The most that the shoulder travels each way at a strength of 1, in arm lengths. */
const MOST_LIFT = 0.11
const MOST_FORWARD = 0.06
const MOST_BACK = 0.04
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
  const forearmLength = lengthOf(hand.x - elbow.x, hand.y - elbow.y, hand.z - elbow.z)
  const perArm = 1 / (lengthOf(elbow.x - x, elbow.y - y, elbow.z - z) + forearmLength)
  const outward = side === 'left' ? 1 : -1
  setVec3(shift, (targetInScene[0] - x) * perArm, (targetInScene[1] - y) * perArm, (targetInScene[2] - z) * perArm)
  setVec3(presentShift, (hand.x - x) * perArm, (hand.y - y) * perArm, (hand.z - z) * perArm)
  toShiftInChest(shift, outward, chestTurn)
  toShiftInChest(presentShift, outward, chestTurn)
  setVec3(shift, 0, shift[1] - presentShift[1], shift[2] - presentShift[2])
  vec3.transformQuat(shift, shift, chestTurn)

  const length = lengthOf(x - pivot.x, y - pivot.y, z - pivot.z)
  if (length > NO_LENGTH) setVec3(along, (x - pivot.x) / length, (y - pivot.y) / length, (z - pivot.z) / length)
  else vec3.transformQuat(along, vec3.set(along, outward, 0, 0), chestTurn)
  const axisX = along[1] * shift[2] - along[2] * shift[1]
  const axisY = along[2] * shift[0] - along[0] * shift[2]
  const axisZ = along[0] * shift[1] - along[1] * shift[0]
  const travel = lengthOf(axisX, axisY, axisZ)
  const radians = (clamp(strength, 0, MOST_STRENGTH) * travel) / Math.max(length * perArm, HUMAN_LENGTH)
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
  const scale = 1 / Math.max(1, lengthOf(place[0], place[1], place[2]))
  const forward = place[2] * scale
  const ahead = forward + CROSSING_AHEAD * smoothstep(0, 1, -outward * place[0] * scale)
  const swing = MOST_FORWARD * smoothstep(0.3, 1.1, ahead) - MOST_BACK * smoothstep(0.1, 0.9, -forward)
  setVec3(place, 0, MOST_LIFT * smoothstep(-0.1, 1, place[1] * scale), swing)
}
