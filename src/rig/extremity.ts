import { vec3 } from 'gl-matrix'
import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { isWithin, type Skeleton } from './skeleton.ts'
import { statureOf } from './stature.ts'

/** A point of a hand or foot, from its end joint and in scene axes, with the node that carries it. */
export interface Spot {
  node: number
  fromEnd: Vec3
}

/** What lies under a limb's end joint at rest. */
export interface Extremity {
  skeleton: Skeleton
  endInScene: Vec3
  /** Parents first, and without the end joint. */
  joints: Spot[]
  skin: Spot[]
  isOnTheLeft: boolean
  /** The whole model's size, from which to guess what is missing. */
  bodyMetres: number
}

export function extremityOf(end: number, restPose: PoseBuffer, model: Model, fileToScene: Placement): Extremity {
  const { skeleton, surface } = model
  const endInScene = restPose.positionOf(end, newVec3())
  const spotAt = (node: number, inScene: Vec3): Spot => ({
    node,
    fromEnd: vec3.subtract(inScene, inScene, endInScene) as Vec3,
  })
  const joints = skeleton.joints
    .filter((node) => node !== end && isWithin(skeleton, node, end))
    .map((node) => spotAt(node, restPose.positionOf(node, newVec3())))

  const matrix = affineOfPlacement(fileToScene)
  const { positionsInFile, owners } = surface
  const skin: Spot[] = []
  for (let vertex = 0, at = 0; vertex < owners.length; vertex++, at += 3) {
    if (!isWithin(skeleton, owners[vertex], end)) continue
    const point: Vec3 = [positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2]]
    skin.push(spotAt(owners[vertex], transformPoint(point, point, matrix, 0)))
  }
  const isOnTheLeft = endInScene[0] >= centreOf(skeleton.joints.map((node) => restPose.positionOf(node, newVec3())))[0]
  return { skeleton, endInScene, joints, skin, isOnTheLeft, bodyMetres: statureOf(model, fileToScene).height }
}

/** The point that lies farthest in a direction. There must be at least one. */
export function farthestAlong(points: readonly Vec3[], direction: Readonly<Vec3>): Vec3 {
  return points.reduce((best, point) => (vec3.dot(point, direction) > vec3.dot(best, direction) ? point : best))
}

export function centreOf(points: readonly Vec3[]): Vec3 {
  const centre = newVec3()
  for (const point of points) vec3.scaleAndAdd(centre, centre, point, 1 / points.length)
  return centre
}
