// Where a motion has its up axis and its floor. Its file states neither, and its rest pose may disagree.
import { vec3 } from 'gl-matrix'
import { angleBetween, newVec3, X_AXIS, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import { scaled } from '../math/vectors.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Rig } from '../rig/rig.ts'
import { isWithin, type Skeleton } from '../rig/skeleton.ts'
import { type MotionFigure, middleOf, topOf, uprightOf } from './motion-figure.ts'

/** The commonest up axis first. */
export const UP_AXES = [1, -1].flatMap((sign) => [Y_AXIS, Z_AXIS, X_AXIS].map((axis) => scaled(axis, sign)))

const UPRIGHT_RADIANS = 40 * RADIANS_PER_DEGREE
/** The share of the poses in which a body that lies down or tumbles for the rest must stand. */
const STANDING_SHARE = 0.05
/** The share of the poses that may dip below the floor, as a calibration pose or a pointed toe often does. */
const SUNK_SHARE = 0.2
/** A capture whose floor is no higher than this was put on the ground by its maker. */
const MOST_HOVER_METRES = 0.025
/** In leg lengths: how near zero a floor is that was put there, and how high the hips of a body that is down are. */
const NEAR_ZERO = 0.2
const LOW_HIPS = 0.8

/** `likely` is the up axis unless the body keeps to another, and is not simply lying or crawling along it. */
export function upAxisOf(poses: readonly PoseBuffer[], figure: MotionFigure, likely: Vec3): Vec3 {
  const uprights = poses.map((pose) => uprightOf(pose, figure))
  const shareAlong = (axis: Vec3): number =>
    uprights.filter((upright) => angleBetween(upright, axis) < UPRIGHT_RADIANS).length / poses.length
  const rival = UP_AXES.find((axis) => shareAlong(axis) > 0.5)
  if (!rival || shareAlong(likely) >= STANDING_SHARE) return likely

  const legLength = legLengthOf(poses[0], figure)
  if (Math.abs(floorOf(poses, figure, rival)) < NEAR_ZERO * legLength) return rival
  const hipHeights = poses.map((pose) => vec3.dot(middleOf(pose, figure.legs.map(topOf)), likely) / legLength)
  return hipHeights.every((height) => height > 0 && height < LOW_HIPS) ? likely : rival
}

/** The height along `up` that the limbs come down to, or with no figure, any joint. */
export function floorOf(poses: readonly PoseBuffer[], figure: MotionFigure | null, up: Vec3): number {
  const [{ skeleton }] = poses
  const tops = figure && [...figure.legs, ...figure.arms].map(topOf)
  const nodes = skeleton.joints.filter((node) => tops?.some((top) => isWithin(skeleton, node, top)) ?? true)
  const point = newVec3()
  const lowestOf = (pose: PoseBuffer): number =>
    nodes.reduce((lowest, node) => Math.min(lowest, vec3.dot(pose.positionOf(node, point), up)), Infinity)
  return poses.map(lowestOf).sort((a, b) => a - b)[Math.floor(SUNK_SHARE * poses.length)]
}

/** A bare skeleton's joints may ride well above its soles, but a capture's end at its toe tips, and rest on its floor. */
export function withFloorOnGround(fileToScene: Placement, rig: Rig, skeleton: Skeleton): Placement {
  const [legs, arms] = ['leg', 'arm'].map((type) => rig.chains.filter((chain) => chain.type === type))
  if (legs.length === 0) return fileToScene
  const metres = floorOf([new PoseBuffer(skeleton, fileToScene)], { legs, arms }, [0, 1, 0])
  const [x, y, z] = fileToScene.position
  return metres > MOST_HOVER_METRES ? { ...fileToScene, position: [x, y - metres, z] } : fileToScene
}

export function legLengthOf(pose: PoseBuffer, { legs: [{ joints }] }: MotionFigure): number {
  const points = joints.map((node) => pose.positionOf(node, newVec3()))
  return points.slice(1).reduce((length, point, index) => length + vec3.distance(point, points[index]), 0)
}
