import { namingFile } from '../file-fault.ts'
import { signatureOf } from '../signatures.ts'
import { BinaryChunk } from './binary-chunk.ts'
import { type Container, checkByteCount, joinGlb, readContainer } from './container.ts'
import { readBuffers, readUri, type SideFileReader } from './resources.ts'
import { type Gltf, itemAt, meshoptOf } from './schema.ts'

const hasUri = ({ uri }: { uri?: string }): boolean => uri !== undefined

/** Whether all its data is in its binary chunk, which the writers take for granted. */
export const holdsItsBuffers = ({ isGlb, json }: Container): boolean => isGlb && !json.buffers?.some(hasUri)

/** Packs a .gltf, or a GLB, and all that its URIs name into one GLB. A GLB with no URI is returned as it is. */
export async function packGltf(fileName: string, bytes: Uint8Array, readSideFile: SideFileReader): Promise<Uint8Array> {
  return namingFile(fileName, async () => {
    const container = readContainer(bytes)
    const isWhole = holdsItsBuffers(container) && !container.json.images?.some(hasUri)
    return isWhole ? bytes : packContainer(container, readSideFile)
  })
}

/** Edits the container's JSON, but only where it says where bytes lie. */
export async function packContainer(container: Container, readSideFile: SideFileReader): Promise<Uint8Array> {
  const { json } = container
  const chunk = new BinaryChunk()
  const standIns = mergeBuffers(json, await readBuffers(container, readSideFile), chunk)
  for (const image of json.images ?? []) {
    // A missing image leaves a model that can still be posed, so it keeps its URI and earns a warning.
    const bytes = image.uri === undefined ? undefined : await readUri(image.uri, readSideFile)
    if (!bytes?.length) continue
    image.mimeType = signatureOf(bytes)?.imageType ?? image.mimeType ?? 'application/octet-stream'
    image.bufferView = chunk.appendView(json, bytes)
    image.uri = undefined
    checkByteCount(chunk.byteLength)
  }
  if (json.bufferViews) json.buffers = [{ byteLength: chunk.byteLength }, ...standIns]
  else json.buffers = undefined
  return joinGlb(json, json.buffers ? chunk.pieces : [], container.otherChunks)
}

/** Moves every buffer that has bytes into the chunk, and returns the others, which come after it. */
function mergeBuffers(
  json: Gltf,
  contents: (Uint8Array | undefined)[],
  chunk: BinaryChunk,
): NonNullable<Gltf['buffers']> {
  const standIns: NonNullable<Gltf['buffers']> = []
  const places = (json.buffers ?? []).map((buffer, index) => {
    const bytes = contents[index]
    if (bytes) return { buffer: 0, byteOffset: chunk.append(bytes) }
    return { buffer: standIns.push({ ...buffer, uri: undefined }), byteOffset: 0 }
  })
  for (const view of json.bufferViews ?? []) {
    for (const range of [view, meshoptOf(view)]) {
      if (!range) continue
      const place = itemAt(places, range.buffer, 'buffer')
      range.buffer = place.buffer
      if (place.byteOffset > 0) range.byteOffset = (range.byteOffset ?? 0) + place.byteOffset
    }
  }
  return standIns
}
