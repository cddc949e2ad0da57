import { contours } from 'd3-contour'
import simplify from 'simplify-js'
import { clamp } from '../../math/scalar.ts'
import type { Point, Silhouette } from './silhouette.ts'

const MOST_CELLS_A_SIDE = 1024
/** The outline is traced this far out, so that simplifying it by less cuts off nothing. */
const MARGIN_CELLS = 2
const TOLERANCE_CELLS = 1.5
/** Fur, dither or rain would have more, and is traced on a coarser grid. */
const MOST_CORNERS = 1000

export type Edge = readonly [from: Point, to: Point]

export interface Outline {
  /** Round every island and hole, within the silhouette's bounds. */
  edges: Edge[]
  areaInPixels: number
  contains: (point: Point) => boolean
}

/** A line just outside the visible pixels. It goes round the corner of each pixel only if they are to be crisp. */
export function traceOutline(silhouette: Silhouette, isCrisp: boolean): Outline {
  const { width, height } = silhouette
  const finest = 2 ** Math.floor(Math.log2(MOST_CELLS_A_SIDE / Math.max(width, height)))
  for (let cellsPerPixel = isCrisp ? finest : Math.min(finest, 2); ; cellsPerPixel /= 2) {
    const { cells, columns, rows } = widenedGrid(silhouette, cellsPerPixel)
    // d3 takes any indexed numbers.
    const { coordinates } = contours()
      .size([columns, rows])
      .smooth(false)
      .contour(cells as unknown as number[], 0.5)
    const rings = coordinates.flat().map((ring) => simplified(ring, TOLERANCE_CELLS))
    if (rings.flat().length > MOST_CORNERS) continue

    const toPixels = (cell: number): number => (cell - MARGIN_CELLS) / cellsPerPixel
    const toCell = (pixel: number): number => Math.floor(pixel * cellsPerPixel) + MARGIN_CELLS
    const ringsInPixels = rings.map((ring) => ring.map(([x, y]): Point => [toPixels(x), toPixels(y)]))
    return {
      edges: ringsInPixels.flatMap(edgesAlong).flatMap((edge) => pressedInto([width, height], edge)),
      areaInPixels: Math.min(cells.reduce((sum, cell) => sum + cell, 0) / cellsPerPixel ** 2, width * height),
      contains: ([x, y]) => cells[toCell(y) * columns + toCell(x)] === 1,
    }
  }
}

export function simplified(line: readonly (readonly number[])[], tolerance: number): Point[] {
  const points = line.map(([x, y]) => ({ x, y }))
  return simplify(points, tolerance, true).map(({ x, y }) => [x, y])
}

export function edgesAlong(line: readonly Point[]): Edge[] {
  return line.slice(1).map((to, at) => [line[at], to])
}

export function pointAlong([from, to]: Edge, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

export function lengthOf([from, to]: Edge): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1])
}

function widenedGrid(
  silhouette: Silhouette,
  cellsPerPixel: number,
): { cells: Uint8Array; columns: number; rows: number } {
  const startOf = (pixel: number): number => Math.floor(pixel * cellsPerPixel)
  const endOf = (pixel: number): number => Math.ceil(pixel * cellsPerPixel) + 2 * MARGIN_CELLS
  const [columns, rows] = [endOf(silhouette.width), endOf(silhouette.height)]
  const cells = new Uint8Array(columns * rows)
  silhouette.forEachRun((y, startX, endX) => {
    for (let row = startOf(y); row < endOf(y + 1); row++) {
      cells.fill(1, row * columns + startOf(startX), row * columns + endOf(endX))
    }
  })
  return { cells, columns, rows }
}

/** What lies out of bounds is laid along them, as a texture would smear its last pixels there. */
function pressedInto(size: Point, edge: Edge): Edge[] {
  const [from, to] = edge
  const crossings = [0, 1].flatMap((axis) => [0, size[axis]].map((end) => (end - from[axis]) / (to[axis] - from[axis])))
  const shares = [0, ...crossings.filter((share) => share > 0 && share < 1).sort((a, b) => a - b), 1]
  const points = shares.map((share) => pointAlong(edge, share))
  return edgesAlong(points.map(([x, y]) => [clamp(x, 0, size[0]), clamp(y, 0, size[1])]))
}
