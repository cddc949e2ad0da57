// How a file's own unit and axes were taken, which is read back from where its actor stands.
import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import { TOP_NODE_NAME } from '../formats/fbx/top-node.ts'
import { localPartAt } from '../math/affine.ts'
import { newQuat, newVec3, unrotate, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'

export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 }
export type Unit = keyof typeof METRES_PER_UNIT

export const AXIS_VECTORS = {
  '+x': [1, 0, 0],
  '+y': [0, 1, 0],
  '+z': [0, 0, 1],
  '-x': [-1, 0, 0],
  '-y': [0, -1, 0],
  '-z': [0, 0, -1],
} satisfies Record<string, Vec3>
export type Axis = keyof typeof AXIS_VECTORS

/** In the file as its author saw it. */
export interface Orientation {
  metresPerUnit: number
  up: Vec3
  forward: Vec3
}

const SLACK = 1e-4

export function orientationOf(actor: Actor, assets: Assets): Orientation {
  const declared = declaredBy(actor, assets)
  const rotation = quat.multiply(newQuat(), actor.fileToScene.rotation, declared.rotation) as Quat
  return {
    metresPerUnit: actor.fileToScene.scale * declared.scale,
    up: unrotate(newVec3(), Y_AXIS, rotation),
    forward: unrotate(newVec3(), Z_AXIS, rotation),
  }
}

/** The turn and scale that were put on the file as it was converted. */
export function declaredBy(actor: Actor, assets: Assets): Omit<Placement, 'position'> {
  const { names, restLocals } = assets.model(actor.model).skeleton
  const [at, scale] = [localPartAt(0, 'rotation'), restLocals[localPartAt(0, 'scale')]]
  if (names[0] !== TOP_NODE_NAME || !(scale > 0)) return { rotation: newQuat(), scale: 1 }
  return { rotation: Array.from(restLocals.subarray(at, at + 4)) as Quat, scale }
}

/** Null for a direction that lies between the axes. */
export function axisAlong(direction: Vec3): Axis | null {
  return (
    (Object.keys(AXIS_VECTORS) as Axis[]).find((axis) => vec3.dot(AXIS_VECTORS[axis], direction) > 1 - SLACK) ?? null
  )
}

export function unitOf(metres: number): Unit | null {
  return (
    (Object.keys(METRES_PER_UNIT) as Unit[]).find((unit) => Math.abs(METRES_PER_UNIT[unit] / metres - 1) < SLACK) ??
    null
  )
}
