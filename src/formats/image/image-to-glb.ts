import { LIMITS } from '../../document/limits.ts'
import { PIXELS_PER_METRE } from './canvas.ts'
import { type Vertex, writeCutOut } from './cut-out-glb.ts'
import { alphaModeOf, isPixelArt } from './guess-look.ts'
import { traceOutline } from './outline.ts'
import { readPicture } from './read-picture.ts'
import { Silhouette } from './silhouette.ts'
import { type Triangle, triangulate } from './triangulate.ts'

/** Makes a flat model of a PNG, a JPEG or a WebP, which follows its outline, faces +Z and stands on the origin. */
export async function imageToGlb(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const picture = await readPicture(bytes)
  const silhouette = new Silhouette(picture)
  const isCrisp = isPixelArt(picture, silhouette)
  const { points, triangles } = triangulate(silhouette, traceOutline(silhouette, isCrisp))

  const { left, top, width, height } = silhouette
  const pixelsPerMetre = isCrisp ? PIXELS_PER_METRE.pixelArt : PIXELS_PER_METRE.drawing
  const { isTransposed, flipsX, flipsY } = turnOf(picture.orientation)
  const vertices = points.map(([column, row]): Vertex => {
    const [x, y, across, down] = isTransposed ? [row, column, height, width] : [column, row, width, height]
    return [
      (flipsX ? across / 2 - x : x - across / 2) / pixelsPerMetre,
      (flipsY ? y : down - y) / pixelsPerMetre,
      (left + column) / picture.width,
      (top + row) / picture.height,
    ]
  })
  const isMirrored = isTransposed !== (flipsX !== flipsY)
  return writeCutOut({
    name: name.slice(0, LIMITS.nameLength),
    vertices,
    triangles: isMirrored ? triangles.map(([a, b, c]): Triangle => [a, c, b]) : triangles,
    texture: picture.texture,
    alphaMode: alphaModeOf(picture),
    isCrisp,
  })
}

/** What an EXIF orientation does to the stored pixels, in this order. */
function turnOf(orientation: number): { isTransposed: boolean; flipsX: boolean; flipsY: boolean } {
  return {
    isTransposed: orientation >= 5,
    flipsX: [2, 3, 6, 7].includes(orientation),
    flipsY: [3, 4, 7, 8].includes(orientation),
  }
}
