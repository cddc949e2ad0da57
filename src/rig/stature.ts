import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
import { boundsInScene } from './parts.ts'
import { PoseBuffer } from './pose-buffer.ts'

const LEAST_METRES = 0.05

/** How big a model is at rest, in metres, for framing it and for sizing what surrounds it. */
export interface Stature {
  height: number
  /** From back to front. */
  depth: number
  /** The longest side of the box around it. */
  extent: number
}

/** For a model that is nothing yet. */
const ROOM_TO_BUILD: Stature = { height: 1, depth: 0.5, extent: 1 }

const known = new WeakMap<Model, WeakMap<Placement, Stature>>()

export function statureOf(model: Model, fileToScene: Placement): Stature {
  return remembered(
    remembered(known, model, () => new WeakMap()),
    fileToScene,
    () => measure(model, fileToScene),
  )
}

function measure(model: Model, fileToScene: Placement): Stature {
  const hasSurface = model.surface.positionsInFile.length > 0
  if (!hasSurface && model.skeleton.joints.length <= 1) return ROOM_TO_BUILD
  const { low, high } = hasSurface ? boundsInScene(model, fileToScene) : boundsOfJoints(model, fileToScene)
  const [width, height, depth] = high.map((end, axis) => Math.max(end - low[axis], LEAST_METRES))
  return { height, depth, extent: Math.max(width, height, depth) }
}

function boundsOfJoints({ skeleton }: Model, fileToScene: Placement): { low: Vec3; high: Vec3 } {
  const low: Vec3 = [Infinity, Infinity, Infinity]
  const high: Vec3 = [-Infinity, -Infinity, -Infinity]
  const [pose, point] = [new PoseBuffer(skeleton, fileToScene), newVec3()]
  for (const joint of skeleton.joints) {
    vec3.min(low, low, pose.positionOf(joint, point))
    vec3.max(high, high, point)
  }
  return { low, high }
}
