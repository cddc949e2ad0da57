import { remembered } from '../../math/remembered.ts'
import type { Vertex } from './cut-out-glb.ts'
import { type Edge, lengthOf } from './outline.ts'
import { sideKey, sidesOf, type Triangle } from './triangulate.ts'

/**
 * Splits each triangle that a cut passes through, from side to side, and adds to `vertices`.
 * Both triangles of a side share its new vertex, so no crack opens when the mesh bends.
 * A vertex within `snapMetres` of the cut counts as on it.
 */
export function splitAlong(
  cut: Edge,
  vertices: Vertex[],
  triangles: readonly Triangle[],
  snapMetres: number,
): Triangle[] {
  const [[startX, startY], [endX, endY]] = cut
  const length = lengthOf(cut)
  const [alongX, alongY] = [(endX - startX) / length, (endY - startY) / length]
  const along = ([x, y]: Vertex): number => (x - startX) * alongX + (y - startY) * alongY
  const offsets = vertices.map(([x, y]) => (y - startY) * alongX - (x - startX) * alongY)
  const signs = offsets.map((offset) => (Math.abs(offset) < snapMetres ? 0 : Math.sign(offset)))
  const isClear = (corners: Triangle): boolean =>
    signs[corners[0]] === signs[corners[1]] && signs[corners[1]] === signs[corners[2]]
  const crossingOf = (a: number, b: number): Vertex => {
    const between = (at: number): number =>
      vertices[a][at] + ((vertices[b][at] - vertices[a][at]) * offsets[a]) / (offsets[a] - offsets[b])
    return [between(0), between(1), between(2), between(3)]
  }

  const splits = new Map<number, number>()
  for (const corners of triangles) {
    if (isClear(corners)) continue
    const crossed = sidesOf(corners).filter(([a, b]) => signs[a] * signs[b] < 0)
    const touched = corners.filter((corner) => signs[corner] === 0).map((corner) => vertices[corner])
    const chord = [...touched, ...crossed.map(([a, b]) => crossingOf(a, b))].map(along)
    if (Math.max(...chord) < snapMetres || Math.min(...chord) > length - snapMetres) continue
    for (const [a, b] of crossed) remembered(splits, sideKey(a, b), () => vertices.push(crossingOf(a, b)) - 1)
  }

  const result: Triangle[] = []
  const add = (a: number, b: number, c: number): void => {
    const [ab, bc, ca] = [splits.get(sideKey(a, b)), splits.get(sideKey(b, c)), splits.get(sideKey(c, a))]
    if (ab === undefined) {
      if (bc === undefined && ca === undefined) result.push([a, b, c])
      else add(b, c, a)
      return
    }
    add(a, ab, c)
    add(ab, b, c)
  }
  for (const corners of triangles) {
    if (isClear(corners)) result.push(corners)
    else add(...corners)
  }
  return result
}
