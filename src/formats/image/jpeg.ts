const MARKER = 0xff
const EXIF_OR_XMP = 0xe1
const START_OF_SCAN = 0xda
const END_OF_IMAGE = 0xd9

interface Segment {
  type: number
  start: number
  end: number
}

/** The segments before the pixels, the last of which starts the scan. */
function headerSegments(bytes: Uint8Array): Segment[] {
  const segments: Segment[] = []
  for (let at = 2; segments.at(-1)?.type !== START_OF_SCAN; ) {
    let start = bytes.indexOf(MARKER, at)
    if (start < 0) throw new Error('There is no scan.')
    while (bytes[start + 1] === MARKER) start++
    at = start + 2 + ((bytes[start + 2] << 8) | bytes[start + 3])
    segments.push({ type: bytes[start + 1], start, end: at })
  }
  return segments
}

/** Throws if the pixels stop short. The end need not be the file's, as phones append a video or a depth map. */
export function checkJpegEnds(bytes: Uint8Array): void {
  const [scan] = headerSegments(bytes).slice(-1)
  for (let at = bytes.indexOf(MARKER, scan.end); at >= 0; at = bytes.indexOf(MARKER, at + 1)) {
    if (bytes[at + 1] === END_OF_IMAGE) return
  }
  throw new Error('The scan has no end.')
}

/** The same pixels, with nothing that says to turn them. */
export function withoutExif(bytes: Uint8Array): Uint8Array {
  const kept = Uint8Array.from(bytes)
  let { length } = kept
  for (const { type, start, end } of headerSegments(bytes).reverse()) {
    if (type !== EXIF_OR_XMP) continue
    kept.copyWithin(start, end)
    length -= end - start
  }
  return kept.subarray(0, length)
}
