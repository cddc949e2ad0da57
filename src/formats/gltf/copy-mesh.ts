// Copies meshes from one glTF into another, with the materials, textures and data that they use.
import { remembered } from '../../math/remembered.ts'
import { type Container, readContainer } from './container.ts'
import type { GltfBuilder } from './gltf-builder.ts'
import { type GltfMesh, type GltfNode, meshoptOf, SKIN_ATTRIBUTE } from './schema.ts'

type Json = Record<string, unknown>
type List = 'accessors' | 'bufferViews' | 'materials' | 'textures' | 'samplers' | 'images'

/** The properties that hold an index, wherever they are. A texture's is `index`, under a name that ends in Texture. */
const LISTS = new Map<string, List>([
  ['indices', 'accessors'],
  ['bufferView', 'bufferViews'],
  ['material', 'materials'],
  ['sampler', 'samplers'],
  ['source', 'images'],
])
/** These refer to lists at the top of their file. */
const LEFT_BEHIND = /^(KHR_materials_variants|KHR_xmp_json_ld)$/
const OF_DRAWING = /^(KHR_node_visibility|EXT_mesh_gpu_instancing)$/

interface KnownImage {
  bytes: Uint8Array
  index: number
}

export function imagesIn(glb: Uint8Array): KnownImage[] {
  const container = readContainer(glb)
  return [...(container.json.images ?? []).keys()].flatMap((index) => {
    const bytes = imageBytesOf(container, index)
    return bytes ? { bytes, index } : []
  })
}

function imageBytesOf({ json, binary }: Container, image: number): Uint8Array | undefined {
  const view = json.bufferViews?.[json.images?.[image].bufferView ?? -1]
  return view && binary?.subarray(view.byteOffset ?? 0, (view.byteOffset ?? 0) + view.byteLength)
}

export class MeshCopier {
  private readonly into: GltfBuilder
  private readonly from: Container
  /** Shared between copiers, as the pieces of a cut image each carry the whole of it. */
  private readonly images: KnownImage[]
  private readonly keepsSkins: boolean
  private readonly copied = new Map<string, number>()

  constructor(into: GltfBuilder, glb: Uint8Array, images: KnownImage[], keepsSkins = false) {
    this.keepsSkins = keepsSkins
    this.images = images
    this.into = into
    this.from = readContainer(glb)
  }

  /** Returns the index of the copy of a node's mesh, which may be given a material of the other file's. */
  copyMeshOf(fileNode: number, material?: number): number {
    // This one is named only at the top of its file.
    this.declare('KHR_mesh_quantization')
    const mesh = this.from.json.meshes?.[this.from.json.nodes?.[fileNode].mesh ?? 0] ?? { primitives: [] }
    const primitives = mesh.primitives.map((own) => ({
      ...own,
      material: material === undefined ? own.material : undefined,
    }))
    const copy = this.withOwnIndices({ ...mesh, primitives }, 'meshes') as GltfMesh
    for (const primitive of copy.primitives) primitive.material ??= material
    return this.into.add('meshes', copy)
  }

  /** Those that say how a node's mesh is drawn. The others refer to lists at the top of their file. */
  copyExtensionsOf({ extensions = {} }: GltfNode): GltfNode['extensions'] {
    const kept = Object.entries(extensions).filter(([name]) => OF_DRAWING.test(name))
    if (kept.length === 0) return undefined
    return this.withOwnIndices(Object.fromEntries(kept), 'extensions') as GltfNode['extensions']
  }

  copyFirstMaterial(): number {
    return this.copy('materials', 0)
  }

  copyAccessor(index: number): number {
    return this.copy('accessors', index)
  }

  private copy(list: List, index: number): number {
    return remembered(this.copied, `${list} ${index}`, () => {
      if (list === 'bufferViews') return this.copyView(index)
      const pixels = list === 'images' ? imageBytesOf(this.from, index) : undefined
      const twin =
        pixels &&
        this.images.find(({ bytes }) => bytes.length === pixels.length && bytes.every((byte, i) => byte === pixels[i]))
      if (twin) return twin.index
      const copy = this.withOwnIndices(((this.from.json as Json)[list] as Json[])[index], list)
      const place = this.into.add(list, copy)
      if (pixels) this.images.push({ bytes: pixels, index: place })
      return place
    })
  }

  private withOwnIndices(value: unknown, key: string, ownerKey = ''): unknown {
    if (Array.isArray(value)) return value.map((item) => this.withOwnIndices(item, key, ownerKey))
    if (typeof value === 'number') {
      const isAttribute = ['attributes', 'targets'].includes(ownerKey)
      const list = isAttribute
        ? 'accessors'
        : key === 'index' && /Texture$/.test(ownerKey)
          ? 'textures'
          : LISTS.get(key)
      return list ? this.copy(list, value) : value
    }
    if (typeof value !== 'object' || value === null || key === 'extras') return value
    const entries = Object.entries(value).filter(
      ([name]) => !LEFT_BEHIND.test(name) && (this.keepsSkins || !SKIN_ATTRIBUTE.test(name)),
    )
    if (key === 'extensions') for (const [name] of entries) this.declare(name)
    // Draco's attributes are its own numbers, not accessors.
    const owner = ownerKey === 'KHR_draco_mesh_compression' ? '' : key
    return Object.fromEntries(entries.map(([name, item]) => [name, this.withOwnIndices(item, name, owner)]))
  }

  private copyView(index: number): number {
    const { json, binary = new Uint8Array() } = this.from
    const view = structuredClone(json.bufferViews?.[index] ?? { buffer: 0, byteLength: 0 })
    const packed = meshoptOf(view)
    const { byteOffset = 0, byteLength } = packed ?? view
    const copy = this.into.addView(binary.subarray(byteOffset, byteOffset + byteLength))
    const { bufferViews = [], buffers = [] } = this.into.json
    Object.assign(packed ?? view, { buffer: 0, byteOffset: bufferViews[copy].byteOffset })
    if (packed) {
      const [extension] = Object.keys(view.extensions ?? {}).filter((name) => name.endsWith('meshopt_compression'))
      const standIn = { byteLength: view.byteLength, extensions: { [extension]: { fallback: true } } }
      Object.assign(view, { buffer: buffers.push(standIn) - 1, byteOffset: 0 })
      this.declare(extension)
    }
    bufferViews[copy] = view
    return copy
  }

  private declare(extension: string): void {
    const { extensionsUsed = [], extensionsRequired = [] } = this.from.json
    if (extensionsUsed.includes(extension)) this.into.declare(extension, extensionsRequired.includes(extension))
  }
}
