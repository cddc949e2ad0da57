import { LIMITS } from '../../document/limits.ts'
import { FileFault } from '../file-fault.ts'
import { type Gltf, type GltfBufferView, itemAt, meshoptOf } from './schema.ts'

/** A small file can claim to unpack to any size. */
const MOST_UNPACKED_BYTES = 2 * LIMITS.fileBytes

export function checkUnpackedBytes(byteCount: number): void {
  if (byteCount > MOST_UNPACKED_BYTES) {
    throw new FileFault(`its data would unpack to more than the limit of ${MOST_UNPACKED_BYTES / 2 ** 20} MiB`)
  }
}

/** The bytes of each buffer view, decompressed. */
export async function readBufferViews(json: Gltf, buffers: readonly (Uint8Array | undefined)[]): Promise<Uint8Array[]> {
  const views = json.bufferViews ?? []
  const compressed = views.flatMap((view) => meshoptOf(view) ?? [])
  checkUnpackedBytes(compressed.reduce((sum, { count, byteStride }) => sum + count * byteStride, 0))
  const decoder = compressed.length > 0 ? (await import('meshoptimizer/decoder')).MeshoptDecoder : undefined
  await decoder?.ready

  const bytesOf = ({ buffer, byteOffset = 0, byteLength }: GltfBufferView, index: number): Uint8Array => {
    itemAt(json.buffers, buffer, 'buffer')
    const bytes = buffers[buffer]
    if (!bytes) throw new FileFault(`the data of buffer ${buffer} is missing`)
    if (byteOffset + byteLength > bytes.length) throw new FileFault(`buffer view ${index} runs past its buffer's end`)
    return bytes.subarray(byteOffset, byteOffset + byteLength)
  }

  return views.map((view, index) => {
    const packing = meshoptOf(view)
    if (!packing || !decoder) return bytesOf(view, index)
    const { count, byteStride, mode, filter } = packing
    const packed = bytesOf(packing, index)
    const unpacked = new Uint8Array(count * byteStride)
    try {
      decoder.decodeGltfBuffer(unpacked, count, byteStride, packed, mode, filter)
    } catch {
      throw new FileFault(`the meshopt data of buffer view ${index} is damaged`)
    }
    return unpacked
  })
}
