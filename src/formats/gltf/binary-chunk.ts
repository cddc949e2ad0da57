import { alignedToWord } from './container.ts'
import { type Gltf, meshoptOf } from './schema.ts'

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

/** Only buffer 0 can stand for the binary chunk. */
export function insertFirstBuffer(json: Gltf): void {
  json.buffers = [{ byteLength: 0 }, ...(json.buffers ?? [])]
  for (const view of json.bufferViews ?? []) for (const range of [view, meshoptOf(view)]) if (range) range.buffer++
}
