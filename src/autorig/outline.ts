import type { Vec3 } from '../math/types.ts'
import { distanceAlong } from '../math/vectors.ts'
import { type BoneTree, skinTipOf } from './bones.ts'

/** A few points in the file's space that sketch a body's extent. */
export type Outline = readonly Vec3[]

const MOST_POINTS = 512

export function outlineOf({ bones, isSkinned }: BoneTree): Outline {
  const points = bones.filter((bone) => !isSkinned || bone.ownVertices > 0).map(skinTipOf)
  const stride = Math.ceil(points.length / MOST_POINTS)
  return points.filter((_, i) => i % stride === 0)
}

/** How far the body goes past a point, along a unit axis. */
export function extentBeyond(fromInFile: Vec3, axis: Vec3, outline: Outline): number {
  return outline.reduce((extent, point) => Math.max(extent, distanceAlong(axis, fromInFile, point)), 0)
}
