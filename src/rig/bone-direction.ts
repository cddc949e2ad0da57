// A joint is only a point with axes that may lie any way, so its bones are found from its neighbours.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { childrenOf } from './skeleton.ts'

/** Nodes nearer than this are one joint and its pivots. */
const APART_METRES = 1e-5

/** The unit direction of the bone that arrives at a joint, if one does. */
export function boneInto(joint: number, pose: PoseBuffer): Vec3 | undefined {
  const { parents } = pose.skeleton
  for (let node = parents[joint]; node >= 0; node = parents[node]) {
    const direction = directionToMiddleOf([joint], node, pose)
    if (direction) return direction
  }
  return undefined
}

/** The unit direction of a joint's own bone: toward the children that carry most, or straight on if it has none. */
export function boneOutOf(joint: number, pose: PoseBuffer): Vec3 {
  const { skeleton } = pose
  const sizeOf = (node: number): number => skeleton.subtreeEnds[node] - node
  let children = childrenOf(skeleton, joint)
  while (children.length > 0) {
    const most = Math.max(...children.map(sizeOf))
    const largest = children.filter((child) => sizeOf(child) === most)
    const direction = directionToMiddleOf(largest, joint, pose)
    if (direction) return direction
    children = largest.flatMap((child) => childrenOf(skeleton, child))
  }
  return boneInto(joint, pose) ?? [0, 1, 0]
}

function directionToMiddleOf(nodes: readonly number[], from: number, pose: PoseBuffer): Vec3 | undefined {
  const offset = vec3.negate(newVec3(), pose.positionOf(from, newVec3()))
  for (const node of nodes) vec3.scaleAndAdd(offset, offset, pose.positionOf(node, newVec3()), 1 / nodes.length)
  return vec3.length(offset) > APART_METRES ? (vec3.normalize(offset, offset) as Vec3) : undefined
}
