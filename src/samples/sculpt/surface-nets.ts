// Surface nets, grown outward from one cell, so that the field is only ever sampled next to the surface.
import type { Vec3 } from '../../math/types.ts'
import type { Field } from './field.ts'

export interface Surface {
  points: Vec3[]
  /** Three indices each, anticlockwise from outside. */
  triangles: number[]
}

// A cell, or its lowest corner, is one small integer: ten bits an axis. Most of them go to +X and +Y.
const STRIDES = [1, 1 << 10, 1 << 20]
const ORIGIN_INDICES = [8, 8, 512]
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7]
const CORNER_STRIDES = CORNERS.map((corner) => STRIDES.reduce((sum, step, axis) => sum + step * bit(corner, axis), 0))
const EDGES = CORNERS.flatMap((from) =>
  [0, 1, 2].filter((axis) => !bit(from, axis)).map((axis) => ({ from, to: from + (1 << axis), axis })),
)

/** The +X half of a symmetric field's surface round `inside`. Its open edge lies exactly on x = 0. */
export function meshLeftHalf(field: Field, inside: Vec3, cellMetres: number): Surface {
  const lowestCorner = (cell: number): Vec3 => [
    (indexOn(cell, 0) - 0.5) * cellMetres,
    (indexOn(cell, 1) - 0.5) * cellMetres,
    (indexOn(cell, 2) - 0.5) * cellMetres,
  ]
  const samples = new Map<number, number>()
  const sample = (corner: number): number => {
    const known = samples.get(corner)
    if (known !== undefined) return known
    const distance = field(lowestCorner(corner))
    samples.set(corner, distance)
    return distance
  }
  const vertexByCell = new Map<number, number>()
  const vertexOf = (cell: number): number => {
    if (!vertexByCell.has(cell)) vertexByCell.set(cell, vertexByCell.size)
    return vertexByCell.get(cell) as number
  }

  let seed = inside.reduce(
    (sum, metres, axis) => sum + (Math.round(metres / cellMetres) + ORIGIN_INDICES[axis]) * STRIDES[axis],
    0,
  )
  while (sample(seed + STRIDES[2]) < 0) seed += STRIDES[2]
  vertexOf(seed)

  const surface: Surface = { points: [], triangles: [] }
  // The map is also the queue: its iterator reaches the cells that are added on the way.
  for (const cell of vertexByCell.keys()) {
    const distances = CORNER_STRIDES.map((stride) => sample(cell + stride))
    const point = crossingCentre(distances, lowestCorner(cell), cellMetres)
    if (indexOn(cell, 0) === 0) point[0] = 0
    surface.points.push(point)

    for (const { from, to, axis } of EDGES) {
      if (distances[from] < 0 === distances[to] < 0) continue
      const owner = cell + CORNER_STRIDES[from]
      if (indexOn(owner, 0) <= 0) continue
      vertexOf(owner)
      if (owner !== cell) continue
      const [u, v] = [STRIDES[(axis + 1) % 3], STRIDES[(axis + 2) % 3]]
      const [a, b, c, d] = [cell, cell - u, cell - u - v, cell - v].map(vertexOf)
      if (distances[from] < 0) surface.triangles.push(a, b, c, a, c, d)
      else surface.triangles.push(a, c, b, a, d, c)
    }
  }
  return surface
}

/** The mean of the points where the surface crosses a cell's edges. */
function crossingCentre(distances: number[], lowestCorner: Vec3, cellMetres: number): Vec3 {
  const sum: Vec3 = [0, 0, 0]
  let count = 0
  for (const { from, to, axis } of EDGES) {
    if (distances[from] < 0 === distances[to] < 0) continue
    for (let each = 0; each < 3; each++) sum[each] += bit(from, each)
    sum[axis] += distances[from] / (distances[from] - distances[to])
    count++
  }
  for (let axis = 0; axis < 3; axis++) sum[axis] = lowestCorner[axis] + (sum[axis] / count) * cellMetres
  return sum
}

function indexOn(cell: number, axis: number): number {
  return ((cell >> (10 * axis)) & 1023) - ORIGIN_INDICES[axis]
}

function bit(corner: number, axis: number): number {
  return (corner >> axis) & 1
}
