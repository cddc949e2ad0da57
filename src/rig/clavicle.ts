// The shoulder goes a little way after a high or far hand.
import { quat, vec3 } from 'gl-matrix'
import { directionBetween, newQuat, newVec3, unrotate } from '../math/geometry.ts'
import { clamp, smoothstep } from '../math/scalar.ts'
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

const pivot = newVec3()
const shoulder = newVec3()
const elbow = newVec3()
const hand = newVec3()
const along = newVec3()
const shift = newVec3()
const presentShift = newVec3()
const turnAxis = newVec3()
const turn = newQuat()

/**
 * Turns the clavicle by as much as the target asks for beyond what the hand's present place does, so that a rest pose
 * or a clip keeps its own shoulders until the hand is moved. It comes before the arm is solved.
 */
export function liftClavicle(
  clavicle: number,
  limb: Limb,
  side: 'left' | 'right',
  targetInScene: Readonly<Vec3>,
  chestTurn: Readonly<Quat>,
  strength: number,
  pose: PoseBuffer,
): void {
  pose.positionOf(limb.upper, shoulder)
  pose.positionOf(limb.lower, elbow)
  pose.positionOf(limb.end, hand)
  const armLength = vec3.distance(shoulder, elbow) + vec3.distance(elbow, hand)
  const outward = side === 'left' ? 1 : -1
  shiftInChest(shift, targetInScene, armLength, outward, chestTurn)
  vec3.subtract(shift, shift, shiftInChest(presentShift, hand, armLength, outward, chestTurn))
  vec3.transformQuat(shift, shift, chestTurn)

  vec3.transformQuat(along, vec3.set(along, outward, 0, 0), chestTurn)
  const lever = Math.max(directionBetween(along, pose.positionOf(clavicle, pivot), shoulder) / armLength, HUMAN_LENGTH)
  vec3.cross(turnAxis, along, shift)
  const radians = (clamp(strength, 0, MOST_STRENGTH) * vec3.length(turnAxis)) / lever
  // An arm of no length gives no number, and stops here too.
  if (!(radians > 0)) return
  pose.turnBy(clavicle, quat.setAxisAngle(turn, vec3.normalize(turnAxis, turnAxis), radians) as Quat)
}

/** Where a hand at this place draws the shoulder, in arm lengths. */
function shiftInChest(
  out: Vec3,
  handInScene: Readonly<Vec3>,
  armLength: number,
  outward: number,
  chestTurn: Readonly<Quat>,
): Vec3 {
  unrotate(out, vec3.subtract(out, handInScene, shoulder) as Vec3, chestTurn)
  // Past the arm's reach, only the direction counts.
  vec3.scale(out, out, 1 / Math.max(armLength, vec3.length(out)))
  const ahead = out[2] + CROSSING_AHEAD * smoothstep(0, 1, -outward * out[0])
  const swing = MOST_FORWARD * smoothstep(0.3, 1.1, ahead) - MOST_BACK * smoothstep(0.1, 0.9, -out[2])
  return vec3.set(out, 0, MOST_LIFT * smoothstep(-0.1, 1, out[1]), swing) as Vec3
}
