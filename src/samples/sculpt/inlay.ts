import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Loft } from './loft.ts'
import type { Surface } from './surface-nets.ts'

export interface InlaidSurface extends Surface {
  /** For each point. A triangle's three agree, as a point on an outline is there twice. */
  accented: boolean[]
}

const BISECTIONS = 8

/** Splits triangles along the inlays' outlines, which then stay crisp with no texture. */
export function cutInlays(surface: Surface, inlays: Loft[]): InlaidSurface {
  const isAccented = (point: Vec3): boolean => inlays.some((inlay) => inlay(point, 0) < 0)
  const points = [...surface.points]
  const accented = points.map(isAccented)
  const triangles: number[] = []

  const cutByEdge = new Map<string, number>()
  /** Where the outline crosses an edge, as a point of `near`'s finish. */
  const cut = (near: number, far: number): number => {
    const [plain, accent] = accented[near] ? [far, near] : [near, far]
    const edge = `${plain} ${accent}`
    if (!cutByEdge.has(edge)) {
      cutByEdge.set(edge, points.length)
      const crossing = bisect(points[plain], points[accent], isAccented)
      points.push(crossing, crossing)
      accented.push(false, true)
    }
    return (cutByEdge.get(edge) as number) + Number(accented[near])
  }

  for (let start = 0; start < surface.triangles.length; start += 3) {
    const corners = surface.triangles.slice(start, start + 3)
    const odd = corners.findIndex(
      (corner, at) =>
        accented[corner] !== accented[corners[(at + 1) % 3]] && accented[corner] !== accented[corners[(at + 2) % 3]],
    )
    if (odd < 0) {
      triangles.push(...corners)
      continue
    }
    const [a, b, c] = [0, 1, 2].map((step) => corners[(odd + step) % 3])
    triangles.push(a, cut(a, b), cut(a, c), cut(b, a), b, c, cut(b, a), c, cut(c, a))
  }
  return { points, triangles, accented }
}

function bisect(outside: Vec3, inside: Vec3, contains: (point: Vec3) => boolean): Vec3 {
  const middle = newVec3()
  let share = 0.5
  for (let round = 0; round < BISECTIONS; round++) {
    vec3.lerp(middle, outside, inside, share)
    share += (contains(middle) ? -0.25 : 0.25) / 2 ** round
  }
  return middle
}
