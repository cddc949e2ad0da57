import { alignedToWord } from './container.ts'
import type { Gltf } from './schema.ts'

/** A GLB's binary chunk, buffer 0, as it grows. */
export class BinaryChunk {
  readonly pieces: Uint8Array[] = []
  byteLength = 0

  /** Returns where the bytes start. */
  append(bytes: Uint8Array): number {
    const byteOffset = alignedToWord(this.byteLength)
    this.pieces.push(bytes)
    this.byteLength = byteOffset + bytes.length
    return byteOffset
  }

  /** Returns the index of a new buffer view that holds the bytes. */
  appendView(json: Gltf, bytes: Uint8Array): number {
    json.bufferViews ??= []
    return json.bufferViews.push({ buffer: 0, byteOffset: this.append(bytes), byteLength: bytes.length }) - 1
  }
}
