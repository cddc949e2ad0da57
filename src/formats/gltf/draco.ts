// Unpacks meshes that are compressed with Draco into plain accessors.
import type { Attribute, DataType, Decoder, DecoderModule, Mesh } from 'draco3d'
import { remembered } from '../../math/remembered.ts'
import { FileFault } from '../file-fault.ts'
import { COMPONENTS, WIDTHS } from './accessors.ts'
import { checkUnpackedBytes } from './buffer-views.ts'
import { dracoClaimsOf } from './draco-header.ts'
import { type Gltf, type GltfAccessor, type GltfPrimitive, itemAt } from './schema.ts'

/** About what the decoder needs for each vertex and triangle while it works. */
const WORKING_BYTES = 64

const DATA_TYPES = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
} as const

type Packing = { bufferView: number; attributes: Record<string, number> }

/** A primitive that has all its data plain too is read from that, both here and where it is drawn. */
export function dracoOf({ accessors }: Gltf, { attributes, indices, extensions }: GltfPrimitive): Packing | undefined {
  const packing = extensions?.KHR_draco_mesh_compression
  if (!packing) return undefined
  const needed = Object.entries(attributes).flatMap(([name, accessor]) => (name in packing.attributes ? accessor : []))
  if (indices !== undefined) needed.push(indices)
  return needed.every((accessor) => accessors?.[accessor]?.bufferView !== undefined) ? undefined : packing
}

/** Points the JSON's primitives at new accessors, and adds their bytes to `views`. Vertices keep the stream's order. */
export async function unpackDraco(json: Gltf, views: Uint8Array[]): Promise<void> {
  const usersByView = new Map<number, { primitive: GltfPrimitive; packing: Packing }[]>()
  for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) {
    const packing = dracoOf(json, primitive)
    if (packing) remembered(usersByView, packing.bufferView, () => []).push({ primitive, packing })
  }
  if (usersByView.size === 0) return
  checkClaims([...usersByView.keys()], views)

  const draco = await loadDecoder()
  const decoder = new draco.Decoder()
  let unpackedBytes = 0
  const store = (layout: GltfAccessor, fill: (type: DataType, byteLength: number, address: number) => void): number => {
    const byteLength = layout.count * WIDTHS[layout.type] * COMPONENTS[layout.componentType].bytes
    unpackedBytes += byteLength
    checkUnpackedBytes(unpackedBytes)
    const address = draco._malloc(byteLength)
    fill(draco[DATA_TYPES[layout.componentType]], byteLength, address)
    const bufferView = views.push(draco.HEAPU8.slice(address, address + byteLength)) - 1
    draco._free(address)
    json.bufferViews?.push({ buffer: 0, byteLength })
    json.accessors ??= []
    return json.accessors.push({ ...layout, bufferView }) - 1
  }

  for (const [view, users] of usersByView) {
    const mesh = decodeMesh(draco, decoder, views[view])
    if (!mesh) throw damaged(view)
    // Exporters often leave the counts from before compression in their accessors, so the stream's are taken.
    const indices = store({ componentType: 5125, type: 'SCALAR', count: mesh.num_faces() * 3 }, (_, ...space) =>
      decoder.GetTrianglesUInt32Array(mesh, ...space),
    )
    const unpackAttribute = (accessor: number, id: number): number => {
      const { componentType, type, normalized } = itemAt(json.accessors, accessor, 'accessor')
      const attribute: Attribute & { ptr?: number } = decoder.GetAttributeByUniqueId(mesh, id)
      if (!attribute.ptr || attribute.num_components() !== WIDTHS[type]) throw damaged(view)
      return store({ componentType, type, normalized, count: mesh.num_points() }, (...space) => {
        const isRead: unknown = decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, ...space)
        if (!isRead) throw damaged(view)
      })
    }
    const unpacked = new Map<string, number>()
    for (const { primitive, packing } of users) {
      // A strip too is decoded as a list of triangles.
      Object.assign(primitive, { indices, mode: undefined })
      for (const [name, accessor] of Object.entries(primitive.attributes)) {
        if (!Object.hasOwn(packing.attributes, name)) continue
        const id = packing.attributes[name]
        primitive.attributes[name] = remembered(unpacked, `${accessor} ${id}`, () => unpackAttribute(accessor, id))
      }
    }
    draco.destroy(mesh)
  }
}

const damaged = (view: number): FileFault => new FileFault(`the Draco data of buffer view ${view} is damaged`)

function checkClaims(dracoViews: readonly number[], views: readonly Uint8Array[]): void {
  let claimed = 0
  for (const view of dracoViews) {
    const claims = dracoClaimsOf(itemAt(views, view, 'buffer view'))
    if (!claims) throw damaged(view)
    claimed += claims.vertices + claims.triangles
  }
  checkUnpackedBytes(claimed * WORKING_BYTES)
}

/** A new one for each file, as its memory never shrinks and damaged data can leave it broken. */
async function loadDecoder(): Promise<DecoderModule> {
  const [{ createDecoderModule }, { default: dataUrl }] = await Promise.all([
    import('draco3d'),
    // Inlined, so that Node, a page and a worker all find it.
    import('draco3d/draco_decoder.wasm?url&inline'),
  ])
  const wasmBinary = await (await fetch(dataUrl)).arrayBuffer()
  return createDecoderModule({ wasmBinary, printErr: () => {} })
}

function decodeMesh(draco: DecoderModule, decoder: Decoder, stream: Uint8Array): Mesh | undefined {
  try {
    const [buffer, mesh] = [new draco.DecoderBuffer(), new draco.Mesh()]
    buffer.Init(new Int8Array(stream.buffer, stream.byteOffset, stream.length), stream.length)
    const isDecoded = decoder.DecodeBufferToMesh(buffer, mesh).ok()
    draco.destroy(buffer)
    return isDecoded ? mesh : undefined
  } catch {
    return undefined
  }
}
