// A cut-out as a GLB, and back.
import { z } from 'zod'
import { remembered } from '../../math/remembered.ts'
import { Accessors } from '../gltf/accessors.ts'
import { readContainer } from '../gltf/container.ts'
import { GltfBuilder } from '../gltf/gltf-builder.ts'
import { signatureOf } from '../signatures.ts'
import { type Triangle, trianglesOf } from './triangulate.ts'

const NEAREST = 9728
const LINEAR = 9729
const LINEAR_MIPMAP_LINEAR = 9987
const CLAMP_TO_EDGE = 33071

const alphaMode = z.enum(['OPAQUE', 'MASK', 'BLEND'])
export type AlphaMode = z.infer<typeof alphaMode>

/** Metres in the mesh, then the place in the texture. */
export type Vertex = readonly [x: number, y: number, u: number, v: number]

export interface CutOut {
  name: string
  /** Those of no triangle are not written. */
  vertices: readonly Vertex[]
  triangles: readonly Triangle[]
  texture: Uint8Array
  alphaMode: AlphaMode
  isCrisp: boolean
}

/** An export keeps the mark, so a file must also have gained nothing that writing it afresh would lose. */
const cutOutJson = z.object({
  nodes: z.tuple([z.strictObject({ name: z.string(), mesh: z.literal(0) })]),
  meshes: z.tuple([z.object({ extras: z.object({ isCutOut: z.literal(true) }) })]),
  materials: z.tuple([z.object({ alphaMode })]),
  samplers: z.tuple([z.object({ magFilter: z.number() })]),
  images: z.tuple([z.object({ bufferView: z.number() })]),
  accessors: z.array(z.unknown()).length(4),
})

export function writeCutOut({ name, vertices, triangles, texture, alphaMode, isCrisp }: CutOut): Uint8Array {
  const used: Vertex[] = []
  const newIndices = new Map<number, number>()
  const corners = triangles.flat().map((at) => remembered(newIndices, at, () => used.push(vertices[at]) - 1))
  const builder = new GltfBuilder()
  const floats = (of: (vertex: Vertex) => number[]): Float32Array => Float32Array.from(used.flatMap(of))
  const [positions, normals, uvs] = [
    floats(([x, y]) => [x, y, 0]),
    floats(() => [0, 0, 1]),
    floats((all) => all.slice(2)),
  ]
  const attributes = {
    POSITION: builder.addAccessor(positions, 'VEC3', { target: 'vertices', bounds: true }),
    NORMAL: builder.addAccessor(normals, 'VEC3', { target: 'vertices' }),
    TEXCOORD_0: builder.addAccessor(uvs, 'VEC2', { target: 'vertices' }),
  }
  const indices = builder.addAccessor(Uint32Array.from(corners), 'SCALAR', { target: 'indices' })
  const source = builder.addImage(texture, name)
  const isWebp = signatureOf(texture)?.imageType === 'image/webp'
  const [magFilter, minFilter] = isCrisp ? [NEAREST, NEAREST] : [LINEAR, LINEAR_MIPMAP_LINEAR]
  Object.assign(builder.json, {
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name, mesh: 0 }],
    meshes: [{ name, primitives: [{ attributes, indices, material: 0 }], extras: { isCutOut: true } }],
    materials: [
      {
        name,
        alphaMode,
        doubleSided: true,
        pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 },
        extensions: { KHR_materials_unlit: {} },
      },
    ],
    textures: [{ sampler: 0, ...(isWebp ? { extensions: { EXT_texture_webp: { source } } } : { source }) }],
    samplers: [{ magFilter, minFilter, wrapS: CLAMP_TO_EDGE, wrapT: CLAMP_TO_EDGE }],
    extensionsUsed: ['KHR_materials_unlit', ...(isWebp ? ['EXT_texture_webp'] : [])],
    ...(isWebp && { extensionsRequired: ['EXT_texture_webp'] }),
  })
  return builder.finish()
}

/** Gives nothing for any other model. */
export function readCutOut(glb: Uint8Array): CutOut | undefined {
  const { json, binary } = readContainer(glb)
  const known = cutOutJson.safeParse(json).data
  if (!known || !binary) return undefined
  const views = (json.bufferViews ?? []).map(({ byteOffset: at = 0, byteLength }) =>
    binary.subarray(at, at + byteLength),
  )
  const accessors = new Accessors(json, views)
  const [positions, uvs] = [accessors.floats(0, 'VEC3'), accessors.floats(2, 'VEC2')]
  const vertexAt = (at: number): Vertex => [positions[3 * at], positions[3 * at + 1], uvs[2 * at], uvs[2 * at + 1]]
  return {
    name: known.nodes[0].name,
    vertices: Array.from({ length: positions.length / 3 }, (_, at) => vertexAt(at)),
    triangles: trianglesOf(accessors.floats(3, 'SCALAR')),
    texture: views[known.images[0].bufferView],
    alphaMode: known.materials[0].alphaMode,
    isCrisp: known.samplers[0].magFilter === NEAREST,
  }
}
