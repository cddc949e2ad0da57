import { quat } from 'gl-matrix'
import { LOCAL_SIZE } from '../../math/affine.ts'
import { newQuat } from '../../math/geometry.ts'
import { localOfMatrix } from '../../math/matrix.ts'
import type { Quat } from '../../math/types.ts'
import { type Skeleton, subtreeEndsOf } from '../../rig/skeleton.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { uniqueNames } from '../unique-names.ts'
import { findJoints } from './find-joints.ts'
import type { Hierarchy } from './hierarchy.ts'
import type { Gltf, GltfNode } from './schema.ts'

export function readSkeleton(json: Gltf, hierarchy: Hierarchy, namedJoints: Iterable<number>): Skeleton {
  const { nodes, parents } = hierarchy
  const joints = findJoints(json, hierarchy, namedJoints)
  const names = namesOf(hierarchy, joints)
  const restLocals = new Float64Array(nodes.length * LOCAL_SIZE)
  for (const [node, source] of nodes.entries()) {
    const local = localOf(source)
    if (!local.every((value) => Number.isFinite(Math.fround(value)))) {
      throw new FileFault(`the transform of node ${quoted(names[node])} is out of range`)
    }
    restLocals.set(local, node * LOCAL_SIZE)
  }
  return { names, parents, subtreeEnds: subtreeEndsOf(parents), restLocals, joints }
}

function namesOf({ nodes, fileNodes }: Hierarchy, joints: readonly number[]): string[] {
  // Commands refer to joints, so a joint keeps a name that it shares with a mesh, and a given name beats a made one.
  const isJoint = new Set(joints)
  const names = nodes.map(({ name }, node) => name || `Node ${fileNodes[node]}`)
  return uniqueNames(names, (node) => (nodes[node].name ? 0 : 2) + (isJoint.has(node) ? 0 : 1))
}

function localOf({ matrix, translation = [0, 0, 0], rotation = newQuat(), scale = [1, 1, 1] }: GltfNode): number[] {
  if (matrix) return localOfMatrix(matrix)
  const unitRotation = rotation.some(Boolean) ? (quat.normalize(newQuat(), rotation) as Quat) : newQuat()
  return [...translation, ...unitRotation, ...scale]
}
