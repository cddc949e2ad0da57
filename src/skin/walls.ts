import type { Vec3 } from '../math/types.ts'
import { stridesOf } from './grid.ts'
import type { Solid } from './solid.ts'

/** Lines pass a little off the middles of cells, where a regular mesh would have its edges. */
const OFF_MIDDLE_U = 0.5013
const OFF_MIDDLE_V = 0.4971

/** Along each axis, flips that axis's bit in every cell where a triangle crosses the line through a row of cells. */
export function flipCrossings(
  crossings: Uint8Array,
  { origin, cellSize, counts }: Solid,
  a: Vec3,
  b: Vec3,
  c: Vec3,
): void {
  const strides = stridesOf(counts)
  const inCells = (point: Vec3, axis: number) => (point[axis] - origin[axis]) / cellSize
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3
    const v = (axis + 2) % 3
    const aU = inCells(a, u) - OFF_MIDDLE_U
    const aV = inCells(a, v) - OFF_MIDDLE_V
    const bU = (b[u] - a[u]) / cellSize
    const bV = (b[v] - a[v]) / cellSize
    const cU = (c[u] - a[u]) / cellSize
    const cV = (c[v] - a[v]) / cellSize
    const twiceArea = bU * cV - bV * cU
    for (let atU = Math.ceil(aU + Math.min(0, bU, cU)); atU <= aU + Math.max(0, bU, cU); atU++) {
      for (let atV = Math.ceil(aV + Math.min(0, bV, cV)); atV <= aV + Math.max(0, bV, cV); atV++) {
        const ofB = ((atU - aU) * cV - (atV - aV) * cU) / twiceArea
        const ofC = (bU * (atV - aV) - bV * (atU - aU)) / twiceArea
        if (!(ofB >= 0 && ofC >= 0 && ofB + ofC <= 1)) continue
        const depth = inCells(a, axis) * (1 - ofB - ofC) + inCells(b, axis) * ofB + inCells(c, axis) * ofC
        crossings[Math.floor(depth) * strides[axis] + atU * strides[u] + atV * strides[v]] ^= 1 << axis
      }
    }
  }
}

/** Not zero for cells with an odd number of walls on both sides along some axis, which no gap between limbs has. */
export function walledCells(crossings: Uint8Array, counts: Vec3): Uint8Array {
  const before = new Uint8Array(crossings.length)
  const after = new Uint8Array(crossings.length)
  for (let axis = 0; axis < 3; axis++) {
    const stride = stridesOf(counts)[axis]
    const rowLength = stride * counts[axis]
    for (let slab = 0; slab < crossings.length; slab += rowLength) {
      for (let step = stride; step < rowLength; step++) {
        const up = slab + step
        const down = slab + rowLength - 1 - step
        before[up] |= (before[up - stride] ^ crossings[up]) & (1 << axis)
        after[down] |= (after[down + stride] ^ crossings[down]) & (1 << axis)
      }
    }
  }
  return before.map((bits, cell) => bits & after[cell])
}
