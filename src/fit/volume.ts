import type { Vec3 } from '../math/types.ts'
import { stridesOf } from '../skin/grid.ts'
import type { Solid } from '../skin/solid.ts'

/** 1 is the figure's left, which is +X. */
export type Side = 1 | -1
export const BOTH_SIDES: readonly Side[] = [1, -1]

const MIRROR_SAMPLES = 10_000

/** A solid that stands on Y and faces +Z. Everything is measured in cells, with a cell's centre at whole numbers. */
export class Volume {
  readonly counts: Vec3
  /** For each cell, the distance to the nearest one outside. It is 0 outside, and ignores a flat solid's thin axis. */
  readonly depths: Float32Array
  /** The same within each level slice. */
  readonly girths: Float32Array
  /** The cells inside. */
  readonly cells: number[] = []
  /** The highest layer. The lowest is 1. */
  readonly top: number
  /** The plane about which the solid is most nearly its own mirror image. */
  readonly midX: number
  /** The share of it that its mirror image covers. */
  readonly symmetry: number

  constructor({ counts, isInside }: Pick<Solid, 'counts' | 'isInside'>) {
    this.counts = counts
    this.top = counts[1] - 2
    for (let cell = 0; cell < isInside.length; cell++) if (isInside[cell]) this.cells.push(cell)
    const squared = new Float32Array(isInside.length)
    const far = Math.max(...counts) ** 2
    for (const cell of this.cells) squared[cell] = far
    const squaredGirths = this.nearestAlong(2, this.nearestAlong(0, squared))
    this.girths = this.rootsOf(squaredGirths)
    this.depths = this.rootsOf(this.nearestAlong(1, squaredGirths))
    ;[this.midX, this.symmetry] = this.mirrorPlane()
  }

  isFlatAlong(axis: number): boolean {
    return this.counts[axis] === 3
  }

  /** -1 beyond the grid. */
  cellAt(x: number, y: number, z: number): number {
    const { counts } = this
    if (x < -0.5 || y < -0.5 || z < -0.5 || x >= counts[0] - 0.5 || y >= counts[1] - 0.5 || z >= counts[2] - 0.5)
      return -1
    return (Math.round(z) * counts[1] + Math.round(y)) * counts[0] + Math.round(x)
  }

  pointOf(cell: number): Vec3 {
    const row = Math.floor(cell / this.counts[0])
    return [cell % this.counts[0], row % this.counts[1], Math.floor(row / this.counts[1])]
  }

  depthAt(x: number, y: number, z: number): number {
    const cell = this.cellAt(x, y, z)
    return cell < 0 ? 0 : this.depths[cell]
  }

  /** The layer that lies a whole number of cells out from the middle. */
  xAt(side: Side, cellsOut: number): number {
    return (side > 0 ? Math.ceil(this.midX) : Math.floor(this.midX)) + side * cellsOut
  }

  /** How far an X lies from the middle, toward one side. */
  outward(side: Side, x: number): number {
    return side * (x - this.xAt(side, 0))
  }

  /** How many cells in a row are inside, after a point and along an axis. */
  runFrom(point: Readonly<Vec3>, axis: number, step: 1 | -1): number {
    const at: Vec3 = [...point]
    do at[axis] += step
    while (this.depthAt(...at) > 0)
    return Math.abs(at[axis] - point[axis]) - 1
  }

  /** One pass of the separable distance transform, on squared distances. */
  private nearestAlong(axis: number, squared: Float32Array): Float32Array {
    if (this.isFlatAlong(axis)) return squared
    const stride = stridesOf(this.counts)[axis]
    const nearest = new Float32Array(squared.length)
    for (const cell of this.cells) {
      let least = squared[cell]
      // The outermost cells are outside, so this ends within the grid.
      for (let steps = 1; steps * steps < least; steps++) {
        least = Math.min(
          least,
          steps * steps + Math.min(squared[cell - steps * stride], squared[cell + steps * stride]),
        )
      }
      nearest[cell] = least
    }
    return nearest
  }

  private rootsOf(squared: Float32Array): Float32Array {
    const roots = new Float32Array(squared.length)
    for (const cell of this.cells) roots[cell] = Math.sqrt(squared[cell])
    return roots
  }

  private mirrorPlane(): [x: number, symmetry: number] {
    const [countX] = this.counts
    const samples = this.cells.filter((_, at) => at % Math.ceil(this.cells.length / MIRROR_SAMPLES) === 0)
    let best: [number, number] = [(countX - 1) / 2, -1]
    for (let twiceX = 2; twiceX <= 2 * countX - 4; twiceX++) {
      let covered = 0
      for (const cell of samples) {
        const x = cell % countX
        if (twiceX >= x && twiceX - x < countX && this.depths[cell + twiceX - 2 * x] > 0) covered++
      }
      if (covered / samples.length > best[1]) best = [twiceX / 2, covered / samples.length]
    }
    return best
  }
}
