// Gives a motion a rest pose that stands on the motion's own floor, so that placing the one places the other.
import { quat, vec3 } from 'gl-matrix'
import {
  across,
  angleAbout,
  angleBetween,
  newQuat,
  newVec3,
  shortestTurn,
  unitAcross,
  X_AXIS,
} from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { direction, offset, scaled, sum } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { childrenOf, commonAncestor, isWithin } from '../rig/skeleton.ts'
import { figureOf, type MotionFigure, meanPoseOf, middleOf, posesOf, topOf, uprightOf } from './motion-figure.ts'
import { floorOf, legLengthOf, UP_AXES, upAxisOf } from './motion-floor.ts'

const STANDING_RADIANS = 35 * RADIANS_PER_DEGREE
/** In leg lengths. A motion that starts farther than this from the origin rests where it starts. */
const NEAR_ORIGIN = 4

/** Local transforms for the rest pose of a model of bare joints that has an animation. Only animated parts change. */
export function standingRestOf(model: Model): Float64Array {
  const { skeleton } = model
  const poses = posesOf(model)
  const figure = figureOf(model, poses)
  const zero = new PoseBuffer(skeleton)
  const upOfZero = figure && standingAxisOf(zero, figure)
  const up = figure ? upAxisOf(poses, figure, upOfZero ?? UP_AXES[0]) : UP_AXES[0]
  const rest = figure && !upOfZero ? madeToStand(meanPoseOf(poses), figure, up) : zero

  const roots = childrenOf(skeleton, -1)
  const root = roots.find((node) => figure && isWithin(skeleton, topOf(figure.legs[0]), node))
  if (upOfZero && root !== undefined) rest.turnBy(root, shortestTurn(newQuat(), upOfZero, up))
  // Other performers and props rest where they start, and not in a heap at the origin.
  for (const other of roots) if (other !== root) rest.moveTo(other, poses[0].positionOf(other, newVec3()))

  const lift = scaled(up, floorOf(poses, figure, up) - floorOf([rest], figure, up))
  const shift = figure ? sum(lift, shiftOverFloor(rest, poses[0], figure, up)) : lift
  for (const node of root === undefined ? roots : [root])
    rest.moveTo(node, sum(rest.positionOf(node, newVec3()), shift))

  // A part with no track plays at its rest value, so changing that would change the motion.
  const animated = new PoseBuffer(skeleton)
  for (const { node, part, width } of model.animations[0].tracks) {
    const value = new Array<number>(width)
    rest.readLocal(node, part, value)
    animated.writeLocal(node, part, value)
  }
  return animated.locals
}

/** Some skeletons lay every bone along one local axis, and with no turns, fold into a bundle. Those have no up. */
function standingAxisOf(pose: PoseBuffer, figure: MotionFigure): Vec3 | null {
  const { arms, legs } = figure
  const up = UP_AXES.find((axis) => angleBetween(uprightOf(pose, figure), axis) < STANDING_RADIANS)
  if (!up) return null
  const isNearUp = (from: number[], to: number[]): boolean =>
    angleBetween(offset(middleOf(pose, from), middleOf(pose, to)), up) < STANDING_RADIANS
  const hipsAreBelowShoulders = arms.length === 0 || isNearUp(legs.map(topOf), arms.map(topOf))
  // An animal's spine is level, so all its legs start at much the same height.
  const spineIsLevel = legs.every((leg) => !isNearUp([topOf(leg)], legs.map(topOf)) || legs.length === 2)
  const legsHang = legs.every((leg) => isNearUp([endOf(leg)], [topOf(leg)]))
  const armsAreRaised = arms.some((arm) => isNearUp([topOf(arm)], [endOf(arm)]))
  return hipsAreBelowShoulders && spineIsLevel && legsHang && !armsAreRaised ? up : null
}

/** Stands a body upright with its left toward +X, and a person in a T. */
function madeToStand(pose: PoseBuffer, figure: MotionFigure, up: Vec3): PoseBuffer {
  const { arms, legs } = figure
  const hips = commonAncestor(pose.skeleton, [...legs, ...arms].map(topOf))
  if (hips < 0) return pose
  const trunk = arms.length > 0 ? direction(middleOf(pose, legs.map(topOf)), middleOf(pose, arms.map(topOf))) : null
  pose.turnBy(hips, shortestTurn(newQuat(), trunk ?? uprightOf(pose, figure), up))

  const left = unitAcross(newVec3(), X_AXIS, up)
  const leftLegs = legs.filter(({ side }) => side === 'left')
  const leftNow =
    leftLegs.length > 0 ? offset(middleOf(pose, legs.map(topOf)), middleOf(pose, leftLegs.map(topOf))) : left
  pose.turnBy(hips, quat.setAxisAngle(newQuat(), up, angleAbout(leftNow, left, up)) as Quat)

  if (!trunk) return pose
  for (const leg of legs) straighten(pose, leg, scaled(up, -1))
  for (const arm of arms) straighten(pose, arm, scaled(left, arm.side === 'left' ? 1 : -1))
  return pose
}

function straighten(pose: PoseBuffer, { joints }: Chain, along: Vec3): void {
  for (const [index, joint] of joints.slice(0, -1).entries()) {
    const bone = direction(pose.positionOf(joint, newVec3()), pose.positionOf(joints[index + 1], newVec3()))
    pose.turnBy(joint, shortestTurn(newQuat(), bone, along))
  }
}

/** Brings the hips over the origin, or over where they start. */
function shiftOverFloor(rest: PoseBuffer, first: PoseBuffer, figure: MotionFigure, up: Vec3): Vec3 {
  const [now, start] = [rest, first].map((pose) => across(newVec3(), middleOf(pose, figure.legs.map(topOf)), up))
  return offset(now, vec3.length(start) > NEAR_ORIGIN * legLengthOf(rest, figure) ? start : newVec3())
}
