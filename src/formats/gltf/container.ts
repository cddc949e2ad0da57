import { LIMITS } from '../../document/limits.ts'
import { FileFault } from '../file-fault.ts'
import { signatureOf } from '../signatures.ts'
import { assertGltf } from './assert-gltf.ts'
import { simplifyTargets } from './channel-targets.ts'
import type { Gltf } from './schema.ts'

const GLB_MAGIC = 0x46546c67
const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942
const HEADER_BYTES = 12
const CHUNK_HEADER_BYTES = 8

export interface Container {
  json: Gltf
  isGlb: boolean
  binary: Uint8Array | undefined
  /** Chunks of types that extensions define, headers included. */
  otherChunks: Uint8Array[]
}

export const alignedToWord = (byteCount: number): number => Math.ceil(byteCount / 4) * 4

export function checkByteCount(byteCount: number): void {
  if (byteCount > LIMITS.fileBytes) throw new FileFault(`it is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`)
}

/** Splits a GLB, or parses a .gltf. The bytes decide which it is, not the name. */
export function readContainer(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new FileFault('it is empty')
  checkByteCount(bytes.length)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length >= 4 && view.getUint32(0, true) === GLB_MAGIC) return splitGlb(bytes, view)
  const kind = signatureOf(bytes)?.kind
  if (kind) throw new FileFault(`it is ${kind}, not a glTF model`)
  return { json: parseJson(bytes), isGlb: false, binary: undefined, otherChunks: [] }
}

function splitGlb(bytes: Uint8Array, view: DataView): Container {
  if (bytes.length < HEADER_BYTES) throw new FileFault('it is cut off within its header')
  const version = view.getUint32(4, true)
  if (version !== 2) throw new FileFault(`it is glTF version ${version}, and only version 2 can be read`)
  const end = view.getUint32(8, true)
  if (end > bytes.length) throw new FileFault(`it is cut off, at ${bytes.length} of its ${end} bytes`)

  let jsonBytes: Uint8Array | undefined
  let binary: Uint8Array | undefined
  const otherChunks: Uint8Array[] = []
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end; ) {
    const type = view.getUint32(at + 4, true)
    const chunkEnd = at + CHUNK_HEADER_BYTES + view.getUint32(at, true)
    // Zeros are padding, and there may be millions of them.
    if (type === 0) break
    if (chunkEnd > end) throw new FileFault('it is damaged: a chunk runs past the end of the file')
    const data = bytes.subarray(at + CHUNK_HEADER_BYTES, chunkEnd)
    if (type === JSON_CHUNK) jsonBytes ??= data
    else if (type === BINARY_CHUNK) binary ??= data
    else otherChunks.push(bytes.subarray(at, chunkEnd))
    at = chunkEnd
  }
  if (!jsonBytes) throw new FileFault('it is damaged: it has no JSON chunk')
  return { json: parseJson(jsonBytes), isGlb: true, binary, otherChunks }
}

function parseJson(bytes: Uint8Array): Gltf {
  const text = new TextDecoder().decode(bytes)
  if (!text.trimStart().startsWith('{')) throw new FileFault('it is not a GLB or glTF model')
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch {
    throw new FileFault('its JSON is damaged or cut off')
  }
  assertGltf(json)
  simplifyTargets(json)
  return json
}

/** Makes a GLB. Each piece of the binary chunk starts on a four-byte boundary. */
export function joinGlb(json: Gltf, pieces: readonly Uint8Array[], otherChunks: readonly Uint8Array[]): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(json))
  const sizeOf = (parts: readonly Uint8Array[]): number =>
    parts.reduce((sum, part) => sum + alignedToWord(part.length), 0)
  const binaryBytes = sizeOf(pieces)
  const headerBytes = HEADER_BYTES + CHUNK_HEADER_BYTES * (binaryBytes > 0 ? 2 : 1)
  const glb = new Uint8Array(headerBytes + sizeOf([text]) + binaryBytes + sizeOf(otherChunks))
  let at = 0
  const put = (part: Uint8Array, filler = 0): void => {
    glb.set(part, at)
    glb.fill(filler, at + part.length, at + alignedToWord(part.length))
    at += alignedToWord(part.length)
  }
  const putWords = (...words: number[]): void => put(new Uint8Array(Uint32Array.from(words).buffer))

  putWords(GLB_MAGIC, 2, glb.length, sizeOf([text]), JSON_CHUNK)
  put(text, ' '.charCodeAt(0))
  if (binaryBytes > 0) putWords(binaryBytes, BINARY_CHUNK)
  for (const part of [...pieces, ...otherChunks]) put(part)
  return glb
}
