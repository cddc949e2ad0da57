// Where a cut-out was in its image, which is all that says how layers fit together.
import { mat2d, vec2 } from 'gl-matrix'
import { readCutOut, type Vertex } from './cut-out-glb.ts'
import type { Point } from './silhouette.ts'

/** Fixed, so that parts drawn together fit together. A drawing of 1024 pixels is 1.7 m tall, and a sprite of 48 is 1.5 m. */
export const PIXELS_PER_METRE = { drawing: 600, pixelArt: 32 }

/** As shares of the canvas: layers differ in place by more than this, and one at least covers less than this. */
const LAYERS = { leastShift: 0.1, mostCover: 0.5 }

export interface Canvas {
  /** Such as `1400x1600`. */
  size: string
  pixelsPerMetre: number
  middleInMesh: Point
  /** The box round what is drawn, in shares of the canvas. */
  drawn: { middle: Point; area: number }
}

/** Gives nothing for a model that was not made from an image. */
export function canvasOf(glb: Uint8Array): Canvas | undefined {
  const cutOut = readCutOut(glb)
  if (!cutOut) return undefined
  const { vertices, triangles, isCrisp } = cutOut
  const pixelsPerMetre = isCrisp ? PIXELS_PER_METRE.pixelArt : PIXELS_PER_METRE.drawing
  const shapes = triangles.map((corners) => corners.map((corner) => vertices[corner]))
  const areaOf = (shape: Vertex[]): number => Math.abs(mat2d.determinant(frameOf(shape, 0)))
  const largest = shapes.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a))
  const toMesh = frameOf(largest, 2)
  mat2d.invert(toMesh, toMesh)
  mat2d.multiply(toMesh, frameOf(largest, 0), toMesh)
  const [middle, corner] = [0.5, 1].map((share) => vec2.transformMat2d([0, 0], [share, share], toMesh))
  const [[left, right], [top, bottom]] = [2, 3].map((axis) =>
    [Math.min, Math.max].map((end) => vertices.reduce((far, vertex) => end(far, vertex[axis]), vertices[0][axis])),
  )
  return {
    size: [0, 1].map((axis) => Math.round(2 * Math.abs(corner[axis] - middle[axis]) * pixelsPerMetre)).join('x'),
    pixelsPerMetre,
    middleInMesh: [middle[0], middle[1]],
    drawn: { middle: [(left + right) / 2, (top + bottom) / 2], area: (right - left) * (bottom - top) },
  }
}

/** Of canvases of one size. Parts that were each cropped or centred may share a size too, as a pair of arms do. */
export function areLayers(canvases: readonly Canvas[]): boolean {
  const drawn = canvases.map((canvas) => canvas.drawn)
  return (
    drawn.some(({ area }) => area < LAYERS.mostCover) &&
    drawn.some((a) => drawn.some((b) => vec2.distance(a.middle, b.middle) > LAYERS.leastShift))
  )
}

/** Two sides of a triangle and their corner, in the mesh (0) or in the texture (2). */
function frameOf([a, b, c]: readonly Vertex[], x: 0 | 2): mat2d {
  const y = x + 1
  return [b[x] - a[x], b[y] - a[y], c[x] - a[x], c[y] - a[y], a[x], a[y]]
}
