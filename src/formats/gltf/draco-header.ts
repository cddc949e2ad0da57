// What a Draco stream says of itself. The decoder sets memory aside on its word, so it is heard first.

const SIGNATURE = 'DRACO\x02\x02\x01'
const FLAGS_END = 11
const EDGEBREAKER = 1
const HAS_METADATA = 0x80

/** The counts that a mesh of Draco 2.2, which is what glTF holds, claims. Anything else gives nothing. */
export function dracoClaimsOf(stream: Uint8Array): { vertices: number; triangles: number } | undefined {
  if (String.fromCharCode(...stream.subarray(0, SIGNATURE.length)) !== SIGNATURE) return undefined
  let at = FLAGS_END
  const varint = (): number => {
    let value = 0
    for (let scale = 1; at < stream.length && scale < 2 ** 35; scale *= 128) {
      value += (stream[at] & 0x7f) * scale
      if (stream[at++] < 0x80) return value
    }
    // Past the end, which stops every loop below.
    at = stream.length + 1
    return 0
  }
  const skipBytes = (byteCount: number): void => {
    at += byteCount
  }
  const skipName = (): void => skipBytes(1 + (stream[at] ?? 0))
  const skipMetadata = (): void => {
    for (let waiting = 1; waiting > 0 && at < stream.length; ) {
      for (let entries = varint(); entries > 0 && at < stream.length; entries--) {
        skipName()
        skipBytes(varint())
      }
      waiting += varint() - 1
      // Each nested block starts with its name.
      if (waiting > 0) skipName()
    }
  }

  if (stream[FLAGS_END - 1] & HAS_METADATA) {
    for (let attributes = varint(); attributes > 0 && at < stream.length; attributes--) {
      varint()
      skipMetadata()
    }
    skipMetadata()
  }
  const isEdgebreaker = stream[SIGNATURE.length] === EDGEBREAKER
  if (isEdgebreaker) at++
  const [first, second] = [varint(), varint()]
  if (at > stream.length) return undefined
  return isEdgebreaker ? { vertices: first, triangles: second } : { vertices: second, triangles: first }
}
