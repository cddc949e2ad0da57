// The parts of glTF 2.0 that are read or edited here. Everything else passes through unseen.
import { z } from 'zod'
import { numbersField } from '../../document/fields.ts'
import { LIMITS } from '../../document/limits.ts'
import { FileFault } from '../file-fault.ts'

const index = z.int().nonnegative()
const count = z.int().positive()
const numbers = (length: number) => numbersField.length(length).optional()
const list = <Item extends z.ZodType>(item: Item) => z.array(item).optional()
const attributes = z.record(z.string(), index)
const name = z.string().max(LIMITS.nameLength).nullish()

const meshopt = z.object({
  buffer: index,
  byteOffset: index.optional(),
  byteLength: index,
  byteStride: count.max(256),
  count: index,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']).optional(),
})
const fallback = z.object({ fallback: z.boolean().optional() })
const eitherMeshopt = <Body extends z.ZodType>(body: Body) =>
  z.object({ EXT_meshopt_compression: body.optional(), KHR_meshopt_compression: body.optional() }).optional()

const inView = { bufferView: index, byteOffset: index.optional() }
const accessor = z.object({
  ...inView,
  bufferView: index.optional(),
  componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: z.boolean().optional(),
  count: index,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  min: z.unknown().optional(),
  max: z.unknown().optional(),
  sparse: z
    .object({
      count,
      indices: z.object({ ...inView, componentType: z.literal([5121, 5123, 5125]) }),
      values: z.object(inView),
    })
    .optional(),
})

const node = z.object({
  name,
  children: list(index),
  mesh: index.optional(),
  skin: index.optional(),
  camera: index.optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  weights: list(z.number()).nullable(),
  extensions: z
    .object({
      KHR_lights_punctual: z.unknown().optional(),
      KHR_node_visibility: z.object({ visible: z.boolean().optional() }).optional(),
      EXT_mesh_gpu_instancing: z.object({ attributes }).optional(),
      VRMC_node_constraint: z.unknown().optional(),
    })
    .optional(),
})

export const SKIN_ATTRIBUTE = /^(JOINTS|WEIGHTS)_\d+$/

const primitive = z.object({
  attributes,
  indices: index.optional(),
  material: index.optional(),
  // One that is not known only draws no triangles.
  mode: z.unknown().optional(),
  targets: list(attributes),
  extensions: z
    .object({ KHR_draco_mesh_compression: z.object({ bufferView: index, attributes }).optional() })
    .optional(),
  extras: z.unknown().optional(),
})
const mesh = z.object({
  primitives: z.array(primitive),
  weights: list(z.number()).nullable(),
  extras: z.unknown().optional(),
})

const target = z.object({
  node: index.optional(),
  path: z.string(),
  extensions: z.object({ KHR_animation_pointer: z.object({ pointer: z.string() }).optional() }).optional(),
})

const animation = z.object({
  name,
  channels: z.array(z.object({ sampler: index, target })),
  samplers: z.array(
    z.object({ input: index, output: index, interpolation: z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']).optional() }),
  ),
})

const bufferView = z.object({
  buffer: index,
  byteOffset: index.optional(),
  byteLength: index,
  byteStride: index.optional(),
  extensions: eitherMeshopt(meshopt),
})

export const gltfSchema = z.object({
  asset: z
    .object({ version: z.unknown(), generator: z.unknown().optional(), copyright: z.unknown().optional() })
    .optional(),
  extensionsUsed: list(z.string()),
  extensionsRequired: list(z.string()),
  extensions: z
    .object({
      VRM: z.unknown().optional(),
      VRMC_vrm: z.unknown().optional(),
      VRMC_springBone: z.unknown().optional(),
      VRMC_vrm_animation: z.unknown().optional(),
    })
    .optional(),
  scene: index.optional(),
  scenes: list(z.object({ nodes: list(index) })),
  nodes: list(node),
  meshes: list(mesh),
  cameras: z.custom<unknown[]>().optional(),
  materials: list(z.object({})),
  skins: list(z.object({ joints: z.array(index), inverseBindMatrices: index.optional() })),
  animations: list(animation),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(z.object({ uri: z.string().optional(), byteLength: index, extensions: eitherMeshopt(fallback) })),
  images: list(z.object({ uri: z.string().optional(), bufferView: index.optional(), mimeType: z.string().optional() })),
})

export type Gltf = z.infer<typeof gltfSchema>
export type GltfAccessor = z.infer<typeof accessor>
export type GltfAnimation = z.infer<typeof animation>
export type GltfBufferView = z.infer<typeof bufferView>
export type GltfMesh = z.infer<typeof mesh>
export type GltfNode = z.infer<typeof node>
export type GltfPrimitive = z.infer<typeof primitive>

/** Meshopt compression has two names, for one layout. */
export function meshoptOf<Body>(owner: {
  extensions?: { EXT_meshopt_compression?: Body; KHR_meshopt_compression?: Body }
}): Body | undefined {
  return owner.extensions?.KHR_meshopt_compression ?? owner.extensions?.EXT_meshopt_compression
}

/** Follows one of the file's indices. */
export function itemAt<Item>(items: readonly Item[] | undefined, at: number, kind: string): Item {
  const item = items?.[at]
  if (item === undefined) throw new FileFault(`it refers to ${kind} ${at}, which it does not have`)
  return item
}
