import { strFromU8, unzlibSync, zlibSync } from 'fflate'

/** Adam7: where each pass starts, and how far apart its pixels are. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
]
const AT = { firstChunk: 8, width: 16, height: 20, depth: 24, interlace: 28 }
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12

interface Pass {
  /** Its checksums are wrong. */
  png: Uint8Array
  /** Where one of its pixels is in the whole image. */
  placeOf: (pixel: number) => number
}

/** Makes a plain PNG of each pass of an interlaced one that has one channel. */
export function splitPasses(bytes: Uint8Array): { pixelCount: number; passes: Pass[] } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const [width, height] = [view.getUint32(AT.width), view.getUint32(AT.height)]
  const packed = new Uint8Array(bytes.length)
  let [headEnd, packedBytes, at] = [0, 0, AT.firstChunk]
  for (let type = ''; type !== 'IEND'; at += FRAME_BYTES + view.getUint32(at)) {
    type = strFromU8(bytes.subarray(at + 4, at + 8), true)
    if (type !== 'IDAT') continue
    headEnd ||= at + 8
    packed.set(bytes.subarray(at + 8, at + 8 + view.getUint32(at)), packedBytes)
    packedBytes += view.getUint32(at)
  }
  const [head, end] = [bytes.subarray(0, headEnd), bytes.subarray(at - FRAME_BYTES, at)]

  let rows = unzlibSync(packed.subarray(0, packedBytes))
  const passes = PASSES.filter(([left, top]) => left < width && top < height).map(([left, top, xStep, yStep]): Pass => {
    const [columns, rowCount] = [Math.ceil((width - left) / xStep), Math.ceil((height - top) / yStep)]
    const passBytes = rowCount * (1 + Math.ceil((columns * bytes[AT.depth]) / 8))
    const data = zlibSync(rows.subarray(0, passBytes), { level: 0 })
    rows = rows.subarray(passBytes)
    const png = new Uint8Array(head.length + data.length + 4 + end.length)
    png.set(head)
    png.set(data, head.length)
    png.set(end, png.length - end.length)
    const fields = new DataView(png.buffer)
    fields.setUint32(AT.width, columns)
    fields.setUint32(AT.height, rowCount)
    fields.setUint8(AT.interlace, 0)
    fields.setUint32(head.length - 8, data.length)
    return {
      png,
      placeOf: (pixel) => (top + Math.floor(pixel / columns) * yStep) * width + left + (pixel % columns) * xStep,
    }
  })
  return { pixelCount: width * height, passes }
}
