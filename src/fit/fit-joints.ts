import { newQuat } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { solidOf, type TriangleMesh } from '../skin/solid.ts'
import type { Body } from './templates.ts'

export interface FittedJoints {
  /** In the mesh's space as given, by the template's names. */
  positions: Record<string, Vec3>
  /** Stands the mesh up, facing +Z. */
  turn: Quat
  warnings: string[]
}

/** As shares of the bounding box. */
const USUAL: Record<Body, Record<string, Vec3>> = {
  biped: {
    Hips: [0.5, 0.54, 0.45],
    Spine: [0.5, 0.62, 0.45],
    Chest: [0.5, 0.72, 0.45],
    Neck: [0.5, 0.84, 0.45],
    Head: [0.5, 0.89, 0.45],
    LeftShoulder: [0.52, 0.81, 0.45],
    LeftUpperArm: [0.6, 0.81, 0.45],
    LeftLowerArm: [0.75, 0.81, 0.4],
    LeftHand: [0.89, 0.81, 0.45],
    LeftUpperLeg: [0.55, 0.52, 0.45],
    LeftLowerLeg: [0.55, 0.28, 0.5],
    LeftFoot: [0.55, 0.05, 0.4],
  },
  quadruped: {
    Hips: [0.5, 0.6, 0.35],
    Spine: [0.5, 0.6, 0.5],
    Chest: [0.5, 0.6, 0.65],
    Neck: [0.5, 0.65, 0.75],
    Head: [0.5, 0.78, 0.85],
    LeftFrontUpperLeg: [0.75, 0.55, 0.7],
    LeftFrontLowerLeg: [0.75, 0.33, 0.67],
    LeftFrontFoot: [0.75, 0.05, 0.7],
    LeftHindUpperLeg: [0.75, 0.55, 0.38],
    LeftHindLowerLeg: [0.75, 0.38, 0.42],
    LeftHindHock: [0.75, 0.2, 0.33],
    LeftHindFoot: [0.75, 0.05, 0.35],
  },
}

/** Places a template's joints by usual proportions within the mesh's bounds. */
export function fitJoints(mesh: TriangleMesh, body: Body): FittedJoints {
  if (mesh.triangles.length === 0) throw new Error('The mesh has no triangles to fit a skeleton into.')
  const { origin, cellSize, counts } = solidOf(mesh, 32)
  const placed = (shares: Vec3): Vec3 =>
    shares.map((share, axis) => origin[axis] + (1 + share * (counts[axis] - 2)) * cellSize) as Vec3
  const positions: Record<string, Vec3> = {}
  for (const [name, [x, y, z]] of Object.entries(USUAL[body])) {
    positions[name.replace('Left', 'Right')] = placed([1 - x, y, z])
    positions[name] = placed([x, y, z])
  }
  return { positions, turn: newQuat(), warnings: ['The joints were placed by usual proportions. Check each one.'] }
}
