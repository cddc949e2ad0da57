import Delaunator from 'delaunator'
import { remembered } from '../../math/remembered.ts'
import { type Edge, edgesAlong, lengthOf, type Outline, pointAlong } from './outline.ts'
import type { Point, Silhouette } from './silhouette.ts'

const INNER_POINTS = 1400
const OUTLINE_POINTS = 1000
const ROW_HEIGHT = Math.sqrt(3) / 2
/** How near to the outline's points an inner point may be, as a share of the spacing. */
const CLEARANCE = 0.7
const MOST_HALVINGS = 4
/** Points are rounded to about this share of the spacing, so that no triangle is too small for 32-bit floats. */
const GRAIN = 1 / 64

export type Triangle = readonly [a: number, b: number, c: number]

/** Even triangles that cover every visible pixel. They go anticlockwise as the picture is seen. Some points are unused. */
export function triangulate(silhouette: Silhouette, outline: Outline): { points: Point[]; triangles: Triangle[] } {
  const perimeter = outline.edges.reduce((sum, edge) => sum + lengthOf(edge), 0)
  const spacing = Math.max(Math.sqrt(outline.areaInPixels / ROW_HEIGHT / INNER_POINTS), perimeter / OUTLINE_POINTS)
  const grain = Math.min(1, 2 ** Math.floor(Math.log2(spacing * GRAIN)))
  const points: Point[] = []
  const indices = new Map<string, number>()
  const indexOf = ([x, y]: Point): number => {
    const point: Point = [Math.round(x / grain) * grain, Math.round(y / grain) * grain]
    return remembered(indices, `${point}`, () => points.push(point) - 1)
  }
  const isOnBounds = ([from, to]: Edge): boolean =>
    [silhouette.width, silhouette.height].some((end, axis) => from[axis] === to[axis] && from[axis] % end === 0)

  let edges = outline.edges.flatMap((edge) => divided(edge, Math.ceil(lengthOf(edge) / spacing)))
  edges.flat().forEach(indexOf)
  innerPoints(silhouette, outline, points, spacing).forEach(indexOf)

  // An edge of the outline becomes one of the triangulation once it is short enough.
  for (let halvings = 0; ; halvings++) {
    const ends = edges.map((edge) => edge.map(indexOf))
    const triangles = trianglesOf(Delaunator.from(points).triangles)
    const sides = new Set(triangles.flatMap(sidesOf).map(([a, b]) => sideKey(a, b)))
    const isMissing = ends.map(([a, b]) => a !== b && !sides.has(sideKey(a, b)) && !isOnBounds([points[a], points[b]]))
    if (halvings === MOST_HALVINGS || !isMissing.includes(true)) {
      return { points, triangles: triangles.filter((corners) => silhouette.meets(corners.map((at) => points[at]))) }
    }
    edges = edges.flatMap((edge, at) => (isMissing[at] ? divided(edge, 2) : [edge]))
  }
}

export function trianglesOf(corners: ArrayLike<number>): Triangle[] {
  return Array.from({ length: corners.length / 3 }, (_, at) => [
    corners[3 * at],
    corners[3 * at + 1],
    corners[3 * at + 2],
  ])
}

export function sidesOf([a, b, c]: Triangle): [number, number][] {
  return [
    [a, b],
    [b, c],
    [c, a],
  ]
}

/** The same whichever way the side is walked. */
export function sideKey(a: number, b: number): number {
  return Math.min(a, b) * 2 ** 24 + Math.max(a, b)
}

function divided(edge: Edge, count: number): Edge[] {
  return edgesAlong([edge[0], ...Array.from({ length: count }, (_, at) => pointAlong(edge, (at + 1) / count))])
}

/** A lattice of equilateral triangles, the same to left and right so that weights can be mirrored. */
function innerPoints({ width, height }: Silhouette, outline: Outline, rim: readonly Point[], spacing: number): Point[] {
  const clearance = CLEARANCE * spacing
  const points: Point[] = []
  for (let row = 1; row * ROW_HEIGHT * spacing < height; row++) {
    const y = row * ROW_HEIGHT * spacing
    const near = rim.filter((point) => Math.abs(point[1] - y) < clearance)
    for (let x = (width / 2 + (row * spacing) / 2) % spacing; x < width; x += spacing) {
      if (outline.contains([x, y]) && near.every((point) => lengthOf([point, [x, y]]) >= clearance)) points.push([x, y])
    }
  }
  return points
}
