// Bending a run of joints evenly, as a spine or a neck does.
import { vec3 } from 'gl-matrix'
import { measureBetween, newQuat, newVec3, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** Each pass closes about three quarters of the gap. */
const LEAN_PASSES = 10

const part = newQuat()
const turn = newQuat()
const pivot = newVec3()
const now = newVec3()
const wanted = newVec3()

/** Gives each joint an equal part of a turn, so that the last has all of it. */
export function shareTurn(joints: readonly number[], turnInScene: Readonly<Quat>, pose: PoseBuffer): void {
  const sine = Math.sqrt(turnInScene[0] ** 2 + turnInScene[1] ** 2 + turnInScene[2] ** 2)
  if (sine === 0) return
  // The shorter way round.
  const halfRadians = Math.atan(sine / turnInScene[3]) / joints.length
  const scale = Math.sin(halfRadians) / sine
  for (let i = 0; i < 3; i++) part[i] = turnInScene[i] * scale
  part[3] = Math.cos(halfRadians)
  for (let i = 0; i < joints.length; i++) pose.turnBy(joints[i], part)
}

/** The turn about `pivotNode` that lines `node` up with a point. */
export function turnToward(
  out: Quat,
  pivotNode: number,
  node: number,
  pointInScene: Readonly<Vec3>,
  pose: PoseBuffer,
): Quat {
  pose.positionOf(pivotNode, pivot)
  measureBetween(vec3.copy(now, Y_AXIS) as Vec3, pivot, pose.positionOf(node, wanted))
  measureBetween(vec3.copy(wanted, now) as Vec3, pivot, pointInScene)
  return shortestTurn(out, now, wanted)
}

/** Bends the joints until `node`, which they carry, lies in line with a point. It does not crumple to get nearer. */
export function leanToward(
  joints: readonly number[],
  node: number,
  pointInScene: Readonly<Vec3>,
  pose: PoseBuffer,
): void {
  if (joints.length === 0) return
  for (let pass = 0; pass < LEAN_PASSES; pass++)
    shareTurn(joints, turnToward(turn, joints[0], node, pointInScene, pose), pose)
}
