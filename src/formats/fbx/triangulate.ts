import { vec3 } from 'gl-matrix'
import { Earcut } from 'three/src/extras/Earcut.js'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'

/** Cuts a polygon into triangles that face as it does. Returns three of its corners for each. */
export function triangulate(corners: readonly Vec3[]): number[] {
  if (corners.length <= 3) return corners.length === 3 ? [0, 1, 2] : []
  const fan = corners.slice(2).flatMap((_, triangle) => [0, triangle + 1, triangle + 2])
  const fanNormals = corners.slice(2).map((corner, triangle) => normalOf(corners[0], corners[triangle + 1], corner))
  const normal = fanNormals.reduce((sum, each) => vec3.add(sum, sum, each) as Vec3, newVec3())
  if (fanNormals.every((each) => vec3.dot(each, normal) >= 0)) return fan

  // Earcut winds counter-clockwise, so the polygon is seen from its front.
  const sizes = normal.map(Math.abs)
  const depthAxis = sizes.indexOf(Math.max(...sizes))
  const facing = Math.sign(normal[depthAxis])
  const flat = corners.flatMap((corner) => [corner[(depthAxis + 1) % 3] * facing, corner[(depthAxis + 2) % 3]])
  return Earcut.triangulate(flat)
}

function normalOf(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const side = vec3.sub(newVec3(), b, a)
  return vec3.cross(side, side, vec3.sub(newVec3(), c, a)) as Vec3
}
