// A cut-out's parts are drawn to overlap where they turn, which tells more than its outline does.
import { vec3 } from 'gl-matrix'
import { directionBetween } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { CutOuts, overlapOf } from '../skin/cut-outs.ts'
import type { TriangleMesh } from '../skin/mesh.ts'
import { centerOfCell } from '../skin/solid.ts'
import { centroid } from './blends.ts'
import type { Template } from './templates.ts'

/** How much of a part is its end, in its widths. An arm may lie over the body all the way down. */
const END_WIDTHS = 1.1
const LIMB = { leastWidths: 2.5, mostOfBody: 0.4 }

/** Moves each joint between two parts to the middle of their overlap. */
export function onPivots(mesh: TriangleMesh, fitted: Record<string, Vec3>, template: Template): Record<string, Vec3> {
  const joints = template.joints.filter(({ name }) => name in fitted)
  const cutOuts = CutOuts.of(
    mesh,
    joints.map(({ name, parent }) => ({
      position: fitted[name],
      parent: joints.findIndex((other) => other.name === parent),
      isBound: true,
    })),
  )
  if (!cutOuts) return fitted
  const { bones, owners, grid } = cutOuts
  const pivots = bones.flatMap(({ parent, lines: [{ from, to }] }, bone) => {
    const [part, above] = [owners[bone], owners[parent]]
    if (!part || !above || part === above) return []
    const onward: Vec3 = [0, 1, 0]
    directionBetween(onward, from, to)
    const alongOf = (point: Vec3): number => vec3.dot(point, onward) / grid.cellSize
    const pointsOf = (cells: Iterable<number>): Vec3[] => [...cells].map((cell) => centerOfCell(grid, cell))
    const alongs = pointsOf(part.cells)
      .map(alongOf)
      .sort((a, b) => a - b)
    const length = alongs[alongs.length - 1] - alongs[0] + 1
    const width = part.cells.size / length
    // A limb may only graze the body, and turns about the middle of its own end.
    const isLimbOnBody = length > LIMB.leastWidths * width && part.cells.size < LIMB.mostOfBody * above.cells.size
    const shared = pointsOf(isLimbOnBody ? part.cells : overlapOf(part, above))
    const pivot = centroid(shared.filter((point) => alongOf(point) < alongs[0] + END_WIDTHS * width))
    return pivot ? [[joints[bone].name, pivot]] : []
  })
  return { ...fitted, ...Object.fromEntries(pivots) }
}
