import { MeshoptSimplifier } from 'meshoptimizer'
import { type Field, normalAt } from './field.ts'
import type { InlaidSurface } from './inlay.ts'

/** How much a change of shading counts against a change of shape. */
const NORMAL_WEIGHT = 0.3

/** Keeps a subset of the points, so the open edge stays on the midline and the outlines stay closed. */
export async function simplify(surface: InlaidSurface, field: Field, triangleCount: number): Promise<InlaidSurface> {
  await MeshoptSimplifier.ready
  const positions = new Float32Array(surface.points.length * 3)
  const normals = new Float32Array(positions.length)
  surface.points.forEach((point, index) => {
    positions.set(point, index * 3)
    normals.set(normalAt(field, point), index * 3)
  })
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    Uint32Array.from(surface.triangles),
    positions,
    3,
    normals,
    3,
    [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT],
    null,
    triangleCount * 3,
    1,
    // Long thin triangles would fit a straight limb, but not a bent one.
    ['RegularizeLight'],
  )
  return { ...surface, triangles: [...indices] }
}
