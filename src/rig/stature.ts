import { vec3 } from 'gl-matrix'
import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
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

function measure({ skeleton, surface: { positionsInFile } }: Model, fileToScene: Placement): Stature {
  if (positionsInFile.length === 0 && skeleton.joints.length <= 1) return ROOM_TO_BUILD
  const low: Vec3 = [Infinity, Infinity, Infinity]
  const high: Vec3 = [-Infinity, -Infinity, -Infinity]
  const include = (point: Vec3): void => {
    vec3.min(low, low, point)
    vec3.max(high, high, point)
  }
  const [point, matrix] = [newVec3(), affineOfPlacement(fileToScene)]
  for (let at = 0; at < positionsInFile.length; at += 3) {
    vec3.set(point, positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2])
    include(transformPoint(point, point, matrix, 0))
  }
  if (positionsInFile.length === 0) {
    const pose = new PoseBuffer(skeleton, fileToScene)
    for (const joint of skeleton.joints) include(pose.positionOf(joint, point))
  }
  const [width, height, depth] = high.map((end, axis) => Math.max(end - low[axis], LEAST_METRES))
  return { height, depth, extent: Math.max(width, height, depth) }
}
