import { remembered } from '../../math/remembered.ts'
import { FileFault } from '../file-fault.ts'
import { checkUnpackedBytes } from './buffer-views.ts'
import { type Gltf, type GltfAccessor, itemAt } from './schema.ts'

export const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const

/** `full` is the value that stands for 1 in a normalised accessor. */
export const COMPONENTS = {
  5120: { bytes: 1, full: 127, read: (view: DataView, at: number) => view.getInt8(at) },
  5121: { bytes: 1, full: 255, read: (view: DataView, at: number) => view.getUint8(at) },
  5122: { bytes: 2, full: 32767, read: (view: DataView, at: number) => view.getInt16(at, true) },
  5123: { bytes: 2, full: 65535, read: (view: DataView, at: number) => view.getUint16(at, true) },
  5125: { bytes: 4, full: 4294967295, read: (view: DataView, at: number) => view.getUint32(at, true) },
  5126: { bytes: 4, full: 1, read: (view: DataView, at: number) => view.getFloat32(at, true) },
} as const

type Layout = Pick<GltfAccessor, 'byteOffset' | 'componentType' | 'count' | 'type'> & { bufferView: number }
type ComponentReader = (element: number, component: number) => number

/** Unpacks accessors to floats, each once and only when it is asked for. */
export class Accessors {
  private readonly json: Gltf
  private readonly views: readonly Uint8Array[]
  private readonly unpacked = new Map<number, Float32Array>()
  private readonly dealt = new Map<string, Float32Array[]>()
  private unpackedBytes = 0

  /** Checks the extent of every accessor, as the viewport reads those that are not read here. */
  constructor(json: Gltf, views: readonly Uint8Array[]) {
    this.json = json
    this.views = views
    for (const [index, accessor] of (json.accessors ?? []).entries()) {
      this.readersOf(accessor, index)
      checkUnpackedBytes(accessor.count * WIDTHS[accessor.type] * Float32Array.BYTES_PER_ELEMENT)
    }
  }

  /** The result is shared between callers. */
  floats(index: number, type: GltfAccessor['type']): Float32Array {
    const accessor = itemAt(this.json.accessors, index, 'accessor')
    if (accessor.type !== type) throw new FileFault(`accessor ${index} holds ${accessor.type} where ${type} is needed`)
    const values = this.unpacked.get(index) ?? this.unpack(accessor, index)
    this.unpacked.set(index, values)
    return values
  }

  /** Scalars that are laid out in rows of `width`, as morph weights are, column by column. Shared too. */
  columns(index: number, width: number): Float32Array[] {
    return remembered(this.dealt, `${index} ${width}`, () => {
      const values = this.floats(index, 'SCALAR')
      this.spend(values.length)
      const length = values.length / width
      return Array.from({ length: width }, (_, column) =>
        new Float32Array(length).map((_, row) => values[row * width + column]),
      )
    })
  }

  private spend(floatCount: number): void {
    this.unpackedBytes += floatCount * Float32Array.BYTES_PER_ELEMENT
    checkUnpackedBytes(this.unpackedBytes)
  }

  private unpack(accessor: GltfAccessor, index: number): Float32Array {
    const { count, normalized } = accessor
    const width = WIDTHS[accessor.type]
    this.spend(count * width)
    const values = new Float32Array(count * width)
    const { full } = COMPONENTS[accessor.componentType]
    const copy = (read: ComponentReader, from: number, to: number): void => {
      for (let i = 0; i < width; i++) {
        values[to * width + i] = normalized ? Math.max(read(from, i) / full, -1) : read(from, i)
      }
    }
    const { dense, sparse } = this.readersOf(accessor, index)
    for (let element = 0; dense && element < count; element++) copy(dense, element, element)
    for (let entry = 0; sparse && entry < sparse.count; entry++) {
      const element = sparse.indices(entry, 0)
      if (element >= count) throw new FileFault(`sparse accessor ${index} sets an element that it does not have`)
      copy(sparse.values, entry, element)
    }
    return values
  }

  private readersOf(
    accessor: GltfAccessor,
    index: number,
  ): { dense?: ComponentReader; sparse?: { count: number; indices: ComponentReader; values: ComponentReader } } {
    const { bufferView, sparse, componentType, type } = accessor
    return {
      dense: bufferView === undefined ? undefined : this.readerOf({ ...accessor, bufferView }, index),
      sparse: sparse && {
        count: sparse.count,
        indices: this.readerOf({ ...sparse.indices, count: sparse.count, type: 'SCALAR' }, index),
        values: this.readerOf({ ...sparse.values, count: sparse.count, componentType, type }, index),
      },
    }
  }

  private readerOf({ bufferView, byteOffset = 0, componentType, count, type }: Layout, index: number): ComponentReader {
    const data = itemAt(this.views, bufferView, 'buffer view')
    const { bytes, read } = COMPONENTS[componentType]
    const elementBytes = bytes * WIDTHS[type]
    const stride = this.json.bufferViews?.[bufferView].byteStride || elementBytes
    if (byteOffset + (count - 1) * stride + elementBytes > data.length) {
      throw new FileFault(`accessor ${index} claims ${count} elements, more than its data holds`)
    }
    const view = new DataView(data.buffer, data.byteOffset, data.length)
    return (element, component) => read(view, byteOffset + element * stride + component * bytes)
  }
}
