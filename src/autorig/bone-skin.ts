// What a model's vertices show of its bones.
import { vec3 } from 'gl-matrix'
import { angleBetween, newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { offset } from '../math/vectors.ts'
import type { Surface } from '../rig/model.ts'
import type { Bone } from './bones.ts'

/** Over the longer of its parent's skin and its parent's own bone. */
const FARTHEST_MARKER = 2.5
const MOST_MARKER_OFF_RADIANS = 55 * RADIANS_PER_DEGREE

/** `carriers` has, for each node, the nearest bone at or above it. */
export function measureSkin({ positionsInFile, owners }: Surface, carriers: readonly (Bone | null)[]): void {
  const isOwner = new Uint8Array(carriers.length)
  for (const owner of owners) {
    isOwner[owner] = 1
    const bone = carriers[owner]
    if (bone) bone.ownVertices++
  }
  const [point, axis] = [newVec3(), newVec3()]
  // A rigid mesh under a bone with skin of its own is something held, and says nothing of the bone's shape.
  const visitSkin = (visit: (bone: Bone) => void): void => {
    for (let vertex = 0, at = 0; vertex < owners.length; vertex++, at += 3) {
      const bone = carriers[owners[vertex]]
      if (!bone || (isOwner[bone.node] && owners[vertex] !== bone.node)) continue
      vec3.set(point, positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2])
      visit(bone)
    }
  }
  const counts = new Int32Array(carriers.length)
  visitSkin(({ node, skinCentreInFile }) => vec3.lerp(skinCentreInFile, skinCentreInFile, point, 1 / ++counts[node]))
  visitSkin((bone) => {
    vec3.normalize(axis, vec3.subtract(axis, bone.skinCentreInFile, bone.inFile))
    bone.skinLength = Math.max(bone.skinLength, vec3.dot(vec3.subtract(point, point, bone.inFile), axis))
  })
}

/** Whether a bare leaf is a pole, a socket or the like, and does not mark where its parent's skin ends. */
export function isStray(leaf: Bone, parent: Bone): boolean {
  if (leaf.carriedVertices > 0 || leaf.children.length > 0 || parent.ownVertices === 0) return false
  const way = offset(parent.inFile, leaf.inFile)
  const ways = [offset(parent.inFile, parent.skinCentreInFile), offset((parent.parent ?? parent).inFile, parent.inFile)]
  return (
    leaf.length > FARTHEST_MARKER * Math.max(parent.skinLength, parent.length) ||
    ways.every((other) => angleBetween(way, other) > MOST_MARKER_OFF_RADIANS)
  )
}
