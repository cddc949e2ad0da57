import { MeshoptSimplifier } from 'meshoptimizer'
import { type Field, normalAt } from './field.ts'
import type { InlaidSurface } from './inlay.ts'
import type { Loft } from './loft.ts'

/** How much a change of shading counts against a change of shape. */
const NORMAL_WEIGHT = 0.6

/** Keeps a subset of the points, so the open edge stays on the midline and the outlines stay closed. */
export async function simplify(
  surface: InlaidSurface,
  field: Field,
  details: Loft[],
  triangleCount: number,
): Promise<InlaidSurface> {
  await MeshoptSimplifier.ready
  const positions = new Float32Array(surface.points.length * 3)
  const normals = new Float32Array(positions.length)
  surface.points.forEach((point, index) => {
    positions.set(point, index * 3)
    normals.set(normalAt(field, point), index * 3)
  })
  const locked = Uint8Array.from(surface.points, (point) => Number(details.some((detail) => detail(point, 0) < 0)))
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    Uint32Array.from(surface.triangles),
    positions,
    3,
    normals,
    3,
    [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT],
    locked,
    triangleCount * 3,
    1,
    // Long thin triangles would fit a straight limb, but not a bent one.
    ['RegularizeLight'],
  )
  return { ...surface, triangles: [...indices] }
}
