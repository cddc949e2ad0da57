import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { enclosedCells } from './enclosure.ts'
import { extentOf, forEachTriangle, type TriangleMesh } from './mesh.ts'
import { flipCrossings, walledCells } from './walls.ts'

/** The space that a mesh fills, in cubic cells. X runs fastest, then Y. The outermost cells are always outside. */
export interface Solid {
  /** The lowest corner of the first cell. */
  origin: Vec3
  cellSize: number
  counts: Vec3
  /** 1 where the surface passes through a cell or encloses it. */
  isInside: Uint8Array
}

/** Under half a cell, so that no path from cell to cell slips between the samples of a surface. */
const SAMPLE_SPACING_CELLS = 0.45

/**
 * Winding and inner surfaces do not matter, and openings are closed. A gap two cells wide stays open.
 * A flat mesh fills one layer of cells, whatever the depths of its parts.
 */
export function solidOf(mesh: TriangleMesh, cellsAlongLongestSide: number): Solid {
  const solid = emptyGridAround(mesh, cellsAlongLongestSide)
  markSurface(solid, mesh, (cell) => {
    solid.isInside[cell] = 1
  })
  if (Math.min(...solid.counts) <= 3) return solid
  const crossings = new Uint8Array(solid.isInside.length)
  forEachTriangle(mesh, (a, b, c) => flipCrossings(crossings, solid, a, b, c))
  return { ...solid, isInside: enclosedCells(solid.isInside, walledCells(crossings, solid.counts), solid.counts) }
}

/** Marks each cell that the surface passes through, most of them many times. */
export function markSurface(grid: Solid, mesh: TriangleMesh, mark: (cell: number) => void): void {
  const [onAb, onAc, sample] = [newVec3(), newVec3(), newVec3()]
  const stepsBetween = (from: Vec3, to: Vec3) =>
    Math.ceil(vec3.distance(from, to) / (grid.cellSize * SAMPLE_SPACING_CELLS)) || 1
  forEachTriangle(mesh, (a, b, c) => {
    const rows = Math.max(stepsBetween(a, b), stepsBetween(a, c))
    for (let row = 0; row <= rows; row++) {
      vec3.lerp(onAb, a, b, row / rows)
      vec3.lerp(onAc, a, c, row / rows)
      const steps = stepsBetween(onAb, onAc)
      for (let step = 0; step <= steps; step++) {
        vec3.lerp(sample, onAb, onAc, step / steps)
        mark(cellAt(grid, sample))
      }
    }
  })
}

/** The cell that holds a point. A point beyond the mesh's bounds gets the nearest cell within them. */
export function cellAt(solid: Solid, point: Vec3): number {
  return (
    (layerAt(solid, point, 2) * solid.counts[1] + layerAt(solid, point, 1)) * solid.counts[0] + layerAt(solid, point, 0)
  )
}

export function centerOfCell({ origin, cellSize, counts }: Solid, cell: number, out: Vec3 = newVec3()): Vec3 {
  const row = Math.floor(cell / counts[0])
  out[0] = origin[0] + ((cell % counts[0]) + 0.5) * cellSize
  out[1] = origin[1] + ((row % counts[1]) + 0.5) * cellSize
  out[2] = origin[2] + (Math.floor(row / counts[1]) + 0.5) * cellSize
  return out
}

function layerAt({ origin, cellSize, counts }: Solid, point: Vec3, axis: number): number {
  return clamp(Math.floor((point[axis] - origin[axis]) / cellSize), 1, counts[axis] - 2)
}

export function emptyGridAround(mesh: TriangleMesh, cellsAlongLongestSide: number): Solid {
  const { middle, sides } = extentOf(mesh)
  const longestSide = Math.max(...sides)
  const cellSize = longestSide / cellsAlongLongestSide
  const counts = sides.map((side) => Math.max(1, Math.ceil((side / longestSide) * cellsAlongLongestSide)) + 2) as Vec3
  const origin = counts.map((count, axis) => middle[axis] - (count * cellSize) / 2) as Vec3
  return { origin, cellSize, counts, isInside: new Uint8Array(counts[0] * counts[1] * counts[2]) }
}
