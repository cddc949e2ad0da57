import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { TriangleMesh } from '../skin/mesh.ts'
import { solidOf } from '../skin/solid.ts'
import { fitBiped } from './biped.ts'
import { spacedOut } from './figure.ts'
import { onPivots } from './pivots.ts'
import { fitQuadruped } from './quadruped.ts'
import { findStance, isCutOut } from './stance.ts'
import { type Body, TEMPLATES } from './templates.ts'
import { Volume } from './volume.ts'

export interface FittedJoints {
  /** In the mesh's space as given, by the template's names. Toes and a tail are there only if the mesh has them. */
  positions: Record<string, Vec3>
  /** Stands the mesh up, facing +Z. A flat cut-out is never turned. */
  turn: Quat
  warnings: string[]
}

/** Along the mesh's longest side. */
const CELLS = { stance: 56, fit: 128 }

const UNCLEAR_FRONT = 'It is hard to tell which way the mesh faces. Check that its left and right are not swapped.'

/** Finds where a template's joints lie in a mesh that has no skeleton. */
export function fitJoints(mesh: TriangleMesh, body: Body): FittedJoints {
  if (mesh.triangles.length === 0) throw new Error('The mesh has no triangles to fit a skeleton into.')
  const coarse = solidOf(mesh, CELLS.stance)
  const { turn, isPlain } = findStance(coarse, body)
  const solid = solidOf(turnedMesh(mesh, turn), CELLS.fit)
  const { joints, warnings } = (body === 'biped' ? fitBiped : fitQuadruped)(new Volume(solid))
  const inMesh = (inCells: Vec3): Vec3 =>
    unrotate(newVec3(), inCells.map((at, axis) => solid.origin[axis] + (at + 0.5) * solid.cellSize) as Vec3, turn)
  const positions = Object.fromEntries(
    Object.entries(spacedOut(joints, TEMPLATES[body])).map(([name, point]) => [name, inMesh(point)]),
  )
  return {
    positions: onPivots(mesh, positions, TEMPLATES[body]),
    turn: isCutOut(coarse) ? newQuat() : turn,
    warnings: isPlain ? warnings : [UNCLEAR_FRONT, ...warnings],
  }
}

function turnedMesh({ positions, triangles }: TriangleMesh, turn: Quat): TriangleMesh {
  const turned = positions.slice()
  for (let at = 0; at < turned.length; at += 3) {
    const vertex = turned.subarray(at, at + 3)
    vec3.transformQuat(vertex, vertex, turn)
  }
  return { positions: turned, triangles }
}
