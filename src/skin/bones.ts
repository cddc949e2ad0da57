import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'

export interface SkinJoint {
  position: Vec3
  /** -1 for a root. */
  parent: number
  isBound: boolean
}

/** What a bound joint moves: a line to each of its children, and on through those that are not bound. */
export interface Bone {
  joint: number
  /** The bone above it, or -1. */
  parent: number
  lines: { from: Vec3; to: Vec3 }[]
  /** It has no child to point at, so its one line is a guess. */
  isLeaf: boolean
}

export function bonesOf(joints: readonly SkinJoint[], leafLength = 1): Bone[] {
  const bound = [...joints.keys()].filter((joint) => joints[joint].isBound)
  if (bound.length === 0) throw new Error('There is no joint to bind the mesh to.')
  if (!joints.every(({ position }) => position.every(Number.isFinite))) {
    throw new Error('A joint has a position that is not a number.')
  }
  const boneAtOrAbove = (joint: number): number => {
    if (joint < 0) return -1
    return joints[joint].isBound ? bound.indexOf(joint) : boneAtOrAbove(joints[joint].parent)
  }
  const bones = bound.map(
    (joint): Bone => ({ joint, parent: boneAtOrAbove(joints[joint].parent), lines: [], isLeaf: false }),
  )
  for (const { position, parent } of joints) {
    bones[boneAtOrAbove(parent)]?.lines.push({ from: joints[parent].position, to: position })
  }
  return bones.map((bone) => {
    if (bone.lines.length > 0) return bone
    const { position, parent } = joints[bone.joint]
    const onward = vec3.normalize(newVec3(), vec3.subtract(newVec3(), position, joints[parent]?.position ?? position))
    const to = vec3.scaleAndAdd(newVec3(), position, onward, leafLength) as Vec3
    return { ...bone, isLeaf: true, lines: [{ from: position, to }] }
  })
}

/** Writes the point of a bone that is nearest to another, and returns their distance. */
export function nearestOnBone(out: Vec3, { lines }: Bone, point: Vec3): number {
  let least = Infinity
  for (const { from, to } of lines) {
    const x = to[0] - from[0]
    const y = to[1] - from[1]
    const z = to[2] - from[2]
    const along = (point[0] - from[0]) * x + (point[1] - from[1]) * y + (point[2] - from[2]) * z
    const share = clamp(along / (x * x + y * y + z * z || 1), 0, 1)
    const squared =
      (from[0] + share * x - point[0]) ** 2 +
      (from[1] + share * y - point[1]) ** 2 +
      (from[2] + share * z - point[2]) ** 2
    if (squared >= least) continue
    least = squared
    vec3.lerp(out, from, to, share)
  }
  return Math.sqrt(least)
}

/** For each bone: itself, its parent and its children. */
export function adjoiningBones(bones: Bone[]): number[][] {
  return bones.map((_, bone) => [...bones.keys()].filter((other) => areWithin(1, bones, bone, other)))
}

/** Whether at most so many joints lie between two bones: none for one and the same, one for parent and child. */
export function areWithin(joints: number, bones: Bone[], first: number, second: number): boolean {
  for (let a = first, up = 0; a >= 0 && up <= joints; a = bones[a].parent, up++) {
    for (let b = second, down = 0; b >= 0 && up + down <= joints; b = bones[b].parent, down++) if (a === b) return true
  }
  return false
}
