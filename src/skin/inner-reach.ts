import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { median } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import type { Bone } from './bones.ts'
import { stridesOf } from './grid.ts'
import { cellAt, type Solid } from './solid.ts'

/** How far outside its limb a bone may lie, as a share of the body's longest side. */
const STRAY_SHARE = 0.03

/** For each cell, the bone that is nearest by way of the body, or -1 if none is joined to it. */
export function bonesReaching(solid: Solid, bones: Bone[]): Int32Array {
  const { isInside, counts } = solid
  const reaching = new Int32Array(isInside.length).fill(-1)
  const queue: number[] = []
  const reach = (cell: number, bone: number) => {
    if (!isInside[cell] || reaching[cell] >= 0) return
    reaching[cell] = bone
    queue.push(cell)
  }
  bones.forEach(({ lines }, bone) => {
    for (const { from, to } of lines) walk(solid, from, to, (cell) => reach(cell, bone))
  })
  const steps = stridesOf(counts).flatMap((step) => [step, -step])
  for (const cell of queue) for (const step of steps) reach(cell + step, reaching[cell])
  return reaching
}

/** Whether a line leaves the body, other than just at its end. */
export function crossesGap(solid: Solid, from: Vec3, to: Vec3): boolean {
  let cellsOfAir = 0
  let hasComeBack = false
  walk(solid, from, to, (cell) => {
    if (!solid.isInside[cell]) cellsOfAir++
    else if (cellsOfAir > 0) hasComeBack = true
  })
  return hasComeBack || cellsOfAir > STRAY_SHARE * Math.max(...solid.counts)
}

/** Half the width of a flat limb round a bone: the median of how far the nearer edge is. */
export function halfWidthAround(solid: Solid, { lines }: Bone): number {
  const widths = lines.flatMap(({ from, to }) =>
    [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => toEdge(solid, vec3.lerp(newVec3(), from, to, share) as Vec3)),
  )
  return median(widths)
}

function toEdge(solid: Solid, point: Vec3): number {
  const { isInside, counts, cellSize } = solid
  const [first, second] = stridesOf(counts).filter((_, axis) => counts[axis] > 3)
  const steps = [first, second, first + second, first - second].flatMap((step) => [step, -step])
  const start = cellAt(solid, point)
  const distances = steps.map((step, way) => {
    let cells = 0
    while (isInside[start + cells * step]) cells++
    return cells * (way < 4 ? 1 : Math.SQRT2)
  })
  return Math.min(...distances) * cellSize
}

const sample = newVec3()

function walk(solid: Solid, from: Vec3, to: Vec3, visit: (cell: number) => void): void {
  const steps = Math.min(Math.ceil(vec3.distance(from, to) / solid.cellSize), 2 * Math.max(...solid.counts))
  for (let step = 1; step <= steps; step++) visit(cellAt(solid, vec3.lerp(sample, from, to, step / steps) as Vec3))
}
