import { vec3 } from 'gl-matrix'
import type { Rest } from '../evaluate/rest.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Vec3 } from '../math/types.ts'
import { boneOutOf } from '../rig/bone-direction.ts'
import { childrenOf } from '../rig/skeleton.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'

/** A joint as it is drawn and taken hold of. */
export interface Bone {
  joint: TurnedJoint
  /** The nearest joint above, or -1. */
  parent: number
  /** Of unit length, in the scene. */
  directionAtRest: Vec3
  /** To its farthest child, or with none, from its parent. */
  metres: number
}

const known = new WeakMap<Rest, ReadonlyMap<number, Bone>>()

/** By node. */
export function bonesOf(rest: Rest): ReadonlyMap<number, Bone> {
  return remembered(known, rest, () => {
    const { pose } = rest
    const { skeleton } = pose
    const joints = new Set(skeleton.joints)
    const boneOf = (node: number): Bone => {
      let parent = skeleton.parents[node]
      while (parent >= 0 && !joints.has(parent)) parent = skeleton.parents[parent]
      const metresTo = (other: number): number =>
        vec3.distance(pose.positionOf(node, newVec3()), pose.positionOf(other, newVec3()))
      const metres = Math.max(0, ...childrenOf(skeleton, node).map(metresTo)) || (parent < 0 ? 0 : metresTo(parent))
      return { joint: new TurnedJoint(node, pose), parent, directionAtRest: boneOutOf(node, pose), metres }
    }
    return new Map(skeleton.joints.map((node) => [node, boneOf(node)]))
  })
}
