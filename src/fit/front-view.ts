import { best, wholeNumbers } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { BOTH_SIDES, type Side, type Volume } from './volume.ts'

/** What is thin, and this share of the height both wide and tall, is a sheet: a cape or a wing, or lower down a skirt. */
const SHEET_SHARE = 0.12

/** A volume seen from the front, without the sheets of its upper half. At each spot it knows the thickest thing there. */
export class FrontView {
  readonly volume: Volume
  private readonly thickest: Int32Array

  constructor(volume: Volume) {
    const { cells, girths, counts } = volume
    this.volume = volume
    // The first cell is outside.
    this.thickest = new Int32Array(counts[0] * counts[1])
    for (const cell of cells) {
      const spot = cell % this.thickest.length
      if (girths[cell] > girths[this.thickest[spot]]) this.thickest[spot] = cell
    }
    const mostSheetGirth = Math.min(2, girths[best([...this.thickest], (cell) => girths[cell])] / 4)
    const isWide = (cell: number, axis: number): boolean =>
      volume.runFrom(volume.pointOf(cell), axis, 1) + volume.runFrom(volume.pointOf(cell), axis, -1) >
      SHEET_SHARE * volume.top
    const isSheet = (cell: number): boolean =>
      !volume.isFlatAlong(2) && girths[cell] < mostSheetGirth && isWide(cell, 0) && isWide(cell, 1)
    this.thickest = this.thickest.map((cell) => (volume.pointOf(cell)[1] > volume.top / 2 && isSheet(cell) ? 0 : cell))
  }

  girthAt(side: Side, cellsOut: number, y: number): number {
    return this.volume.girths[this.cellAt(side, cellsOut, y)]
  }

  /** The middle, from back to front, of what is seen at a spot. */
  pointAt(side: Side, cellsOut: number, y: number): Vec3 | null {
    const { volume } = this
    const cell = this.cellAt(side, cellsOut, y)
    if (cell === 0) return null
    const point = volume.pointOf(cell)
    const layer = volume.counts[0] * volume.counts[1]
    // A box is equally thick over a stretch, of which this is the first cell.
    let stretch = 0
    while (volume.girths[cell + (stretch + 1) * layer] > volume.girths[cell] - 0.5) stretch++
    point[2] += stretch / 2
    return point
  }

  /** How far out from the middle a row is unbroken. */
  runAt(side: Side, y: number): number {
    let cellsOut = 0
    while (this.girthAt(side, cellsOut, y) > 0) cellsOut++
    return cellsOut
  }

  /** The width of the unbroken middle of a row, less most of what only one side has. */
  widthAt(y: number): number {
    const [left, right] = BOTH_SIDES.map((side) => this.runAt(side, y))
    return Math.min(left + right, 2 * Math.min(left, right) + 0.06 * this.volume.top)
  }

  /** The middle of the trunk or head at a height, or at the nearest that has any. */
  spineAt(y: number): Vec3 {
    const { midX, top, counts } = this.volume
    const row = best(wholeNumbers(1, top), (at) => (this.girthAt(1, 0, at) > 0 ? -Math.abs(at - y) : -Infinity))
    return [midX, y, this.pointAt(1, 0, row)?.[2] ?? (counts[2] - 1) / 2]
  }

  private cellAt(side: Side, cellsOut: number, y: number): number {
    const spot = this.volume.cellAt(this.volume.xAt(side, cellsOut), y, 0)
    return spot < 0 ? 0 : this.thickest[spot]
  }
}
