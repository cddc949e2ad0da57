import { signatureOf } from '../signatures.ts'
import { WIDTHS } from './accessors.ts'
import { BinaryChunk } from './binary-chunk.ts'
import { checkByteCount, joinGlb, readContainer } from './container.ts'
import type { Gltf, GltfAccessor } from './schema.ts'

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array

interface AccessorOptions {
  /** Records `min` and `max`, which glTF asks of positions and of the times of keys. */
  bounds?: boolean
  /** What a mesh reads the values as. Each vertex must fill a whole number of four-byte words. */
  target?: keyof typeof TARGETS
  normalized?: boolean
}

/** What a file says made it: one that was converted or built here to be worked on, or one that has left. */
export const GENERATORS = { converted: 'Bunraku', exported: 'Bunraku export' }

const TARGETS = { vertices: 34962, indices: 34963 }

/** A GLB being made or added to. Edit `json` freely; bytes go in through the methods, and are copied by `finish`. */
export class GltfBuilder {
  chunk = new BinaryChunk()
  private otherChunks: Uint8Array[] = []
  /** A model at the limit can still be given its clips. */
  private isLimited = true
  /** It may also hold what the schema does not know. */
  readonly json: Gltf & Record<string, unknown>

  constructor(json: Gltf = {}) {
    this.json = { asset: { version: '2.0', generator: GENERATORS.converted }, ...json }
  }

  /** Starts from a model's GLB, whose only buffer with data is its binary chunk. */
  static from(glb: Uint8Array): GltfBuilder {
    const { json, binary, otherChunks } = readContainer(glb)
    const builder = new GltfBuilder(json)
    builder.otherChunks = otherChunks
    builder.isLimited = false
    if (binary && json.buffers?.length) builder.chunk.append(binary.subarray(0, json.buffers[0].byteLength))
    return builder
  }

  /** Adds to one of the file's lists, which may not be empty and so is made on first use. Returns the index. */
  add(list: string, item: unknown): number {
    this.json[list] ??= []
    return (this.json[list] as unknown[]).push(item) - 1
  }

  /** Lists an extension that the file uses, once. */
  declare(extension: string, isRequired: boolean): void {
    if (!this.json.extensionsUsed?.includes(extension)) this.add('extensionsUsed', extension)
    if (isRequired && !this.json.extensionsRequired?.includes(extension)) this.add('extensionsRequired', extension)
  }

  /** Returns the index of the new accessor. */
  addAccessor(values: Numbers, type: GltfAccessor['type'], options: AccessorOptions = {}): number {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength)
    return this.add('accessors', {
      bufferView: this.addView(bytes, options.target),
      componentType: componentTypeOf(values),
      type,
      count: values.length / WIDTHS[type],
      ...(options.normalized && { normalized: true }),
      ...(options.bounds && boundsOf(values, WIDTHS[type])),
    })
  }

  /** Returns the index of the new image, whose type is read from its bytes. */
  addImage(bytes: Uint8Array, name?: string): number {
    const mimeType = signatureOf(bytes)?.imageType ?? 'application/octet-stream'
    return this.add('images', { name, bufferView: this.addView(bytes), mimeType })
  }

  finish(): Uint8Array {
    const { json, chunk } = this
    const [first, ...standIns] = json.buffers ?? []
    json.buffers = chunk.byteLength > 0 ? [{ ...first, byteLength: chunk.byteLength }, ...standIns] : undefined
    return joinGlb(json, chunk.pieces, this.otherChunks)
  }

  /** Returns the index of the new buffer view. */
  addView(bytes: Uint8Array, target?: keyof typeof TARGETS): number {
    if (!this.json.buffers?.length) this.add('buffers', { byteLength: 0 })
    const view = this.chunk.appendView(this.json, bytes)
    if (this.isLimited) checkByteCount(this.chunk.byteLength)
    if (target) Object.assign(this.json.bufferViews?.[view] ?? {}, { target: TARGETS[target] })
    return view
  }
}

function componentTypeOf(values: Numbers): GltfAccessor['componentType'] {
  if (values instanceof Float32Array) return 5126
  if (values instanceof Uint32Array) return 5125
  if (values instanceof Uint16Array) return 5123
  if (values instanceof Int16Array) return 5122
  return values instanceof Uint8Array ? 5121 : 5120
}

function boundsOf(values: Numbers, width: number): { min: number[]; max: number[] } {
  const min = [...values.subarray(0, width)]
  const max = [...min]
  for (let at = width; at < values.length; at++) {
    min[at % width] = Math.min(min[at % width], values[at])
    max[at % width] = Math.max(max[at % width], values[at])
  }
  return { min, max }
}
