import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../../math/types.ts'
import type { Part } from './figure.ts'

/** Roughly the distance to a surface in metres, negative inside. */
export type Field = (point: Vec3) => number

const FAR_METRES = 0.08
const SOLE_FILLET_METRES = 0.008
const MIDLINE_FILLET_METRES = 0.003
const SLOPE_STEP_METRES = 0.0008

/** The parts and their mirror images as one body, cut flat where it stands on the ground. */
export function bodyField(parts: Part[]): Field {
  const onLeft: Vec3 = [0, 0, 0]
  return (point) => {
    // A plain absolute value would leave a crease wherever a part crosses the midline at a slant.
    onLeft[0] = Math.sqrt(point[0] ** 2 + MIDLINE_FILLET_METRES ** 2)
    onLeft[1] = point[1]
    onLeft[2] = point[2]
    let distance = FAR_METRES
    for (const { shape, filletMetres } of parts) {
      distance = smoothMin(distance, shape(onLeft, distance + filletMetres), filletMetres)
    }
    return -smoothMin(-distance, point[1], SOLE_FILLET_METRES)
  }
}

export function normalAt(field: Field, [x, y, z]: Vec3): Vec3 {
  const step = SLOPE_STEP_METRES
  const slope: Vec3 = [
    field([x + step, y, z]) - field([x - step, y, z]),
    field([x, y + step, z]) - field([x, y - step, z]),
    field([x, y, z + step]) - field([x, y, z - step]),
  ]
  vec3.normalize(slope, slope)
  return slope
}

/** Cubic, so that highlights run over a fillet without a kink. */
function smoothMin(a: number, b: number, fillet: number): number {
  const overlap = fillet - Math.abs(a - b)
  return overlap > 0 ? Math.min(a, b) - (overlap * overlap * overlap) / (6 * fillet * fillet) : Math.min(a, b)
}
