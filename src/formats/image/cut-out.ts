// Edits to the models that images become.

import { encode } from 'fast-png'
import { withoutCrumbs } from './crumbs.ts'
import { type CutOut, readCutOut, type Vertex, writeCutOut } from './cut-out-glb.ts'
import { type Edge, edgesAlong, lengthOf, simplified } from './outline.ts'
import type { Point } from './silhouette.ts'
import { splitAlong } from './split-mesh.ts'

/** As shares of the cut-out's longer side: the tremor that is smoothed away, and the sides of two squares. */
const TREMOR = 1 / 500
const SMALLEST_PART = 1 / 200
const LARGEST_CRUMB = 1 / 50
/** A scribble with more corners is smoothed further. */
const MOST_CORNERS = 200

export function isCutOut(glb: Uint8Array): boolean {
  return readCutOut(glb) !== undefined
}

export function hasCrispPixels(glb: Uint8Array): boolean {
  return readCutOut(glb)?.isCrisp ?? false
}

/** Changes only how the image is sampled: the size and the vertices stay. */
export function withCrispPixels(glb: Uint8Array, isCrisp: boolean): Uint8Array {
  return writeCutOut({ ...cutOutOf(glb), isCrisp })
}

/** The mesh alone, for a piece that is drawn with another cut-out's material. */
export function withoutPixels(glb: Uint8Array): Uint8Array {
  const texture = encode({ width: 1, height: 1, data: new Uint8Array(4) })
  return writeCutOut({ ...cutOutOf(glb), texture })
}

/** Cuts along a lasso, whose ends are joined. It takes whatever it goes round, in either direction or more than once. */
export function cutCutOut(
  glb: Uint8Array,
  outlineInMesh: readonly Point[],
): { inside: Uint8Array; outside: Uint8Array } {
  const cutOut = cutOutOf(glb)
  const vertices = [...cutOut.vertices]
  const sizeMetres = Math.max(extentOf(vertices, 0), extentOf(vertices, 1))
  const lasso = steadied(outlineInMesh, sizeMetres * TREMOR)
  let { triangles } = cutOut
  for (const cut of lasso) triangles = splitAlong(cut, vertices, triangles, (sizeMetres * TREMOR) / 4)

  const shapes = triangles.map((corners) => corners.map((corner) => vertices[corner]))
  const areas = shapes.map(areaOf)
  const isCircled = shapes.map((shape) => turnsRound(middleOf(shape), lasso) !== 0)
  const isInside = withoutCrumbs(triangles, areas, isCircled, (sizeMetres * LARGEST_CRUMB) ** 2)
  const isTooSmall = (side: boolean): boolean =>
    areas.reduce((sum, area, at) => (isInside[at] === side ? sum + area : sum), 0) < (sizeMetres * SMALLEST_PART) ** 2
  if (isTooSmall(true)) throw new Error('The lasso takes none of the image. Draw it round the part to cut off.')
  if (isTooSmall(false)) throw new Error('The lasso takes all of the image. Draw it round only the part to cut off.')
  const partOf = (side: boolean): Uint8Array =>
    writeCutOut({ ...cutOut, vertices, triangles: triangles.filter((_, at) => isInside[at] === side) })
  return { inside: partOf(true), outside: partOf(false) }
}

function cutOutOf(glb: Uint8Array): CutOut {
  const cutOut = readCutOut(glb)
  if (!cutOut) throw new Error('This model was not made from an image.')
  return cutOut
}

function steadied(outline: readonly Point[], tremorMetres: number): Edge[] {
  const corners = simplified([...outline, ...outline.slice(0, 1)], tremorMetres)
  if (corners.length > MOST_CORNERS) return steadied(outline, tremorMetres * 1.5)
  return edgesAlong(corners).filter((edge) => lengthOf(edge) > 0)
}

/** The winding number. */
function turnsRound([x, y]: Point, loop: readonly Edge[]): number {
  let turns = 0
  for (const [from, to] of loop) {
    if (from[1] <= y === to[1] <= y) continue
    if (from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]) > x) turns += Math.sign(to[1] - from[1])
  }
  return turns
}

function extentOf(vertices: readonly Vertex[], axis: number): number {
  const values = vertices.map((vertex) => vertex[axis])
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b))
}

function middleOf([a, b, c]: readonly Vertex[]): Point {
  return [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3]
}

function areaOf([a, b, c]: readonly Vertex[]): number {
  return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
}
