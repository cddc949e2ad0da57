// What in a glTF cannot be drawn, or is not shown as its author meant.
import { FileFault, quoted } from '../file-fault.ts'
import type { Hierarchy } from './hierarchy.ts'
import { describeMissing, isDataUri } from './resources.ts'
import { type Gltf, itemAt } from './schema.ts'

/** Extensions that are decoded here, or that change only how a model looks. */
const READABLE_EXTENSION =
  /^(KHR|EXT)_((meshopt|draco_mesh)_compression|mesh_quantization|mesh_gpu_instancing|animation_pointer|node_visibility|texture_(transform|basisu|webp|avif)|materials_\w+|lights_\w+)$/

const VRM_EXTENSION = /^VRM(C_\w+)?$/

/** Many nodes can share a mesh of many primitives, so a small file can ask for billions. */
const MOST_DRAWN_PRIMITIVES = 200_000

export function checkRequiredExtensions({ extensionsRequired = [] }: Gltf): void {
  const extension = extensionsRequired.find((name) => !READABLE_EXTENSION.test(name) && !VRM_EXTENSION.test(name))
  if (extension === undefined) return
  throw new FileFault(
    `it needs the extension ${quoted(extension)}, which cannot be read yet. Export the model again without that`,
  )
}

/** Posing never follows these indices, but a bad one would stop the model from being drawn. */
export function checkDrawing(json: Gltf, { nodes }: Hierarchy): void {
  const primitives = json.meshes?.flatMap((mesh) => mesh.primitives) ?? []
  for (const { indices, material } of primitives) {
    if (indices !== undefined) itemAt(json.accessors, indices, 'accessor')
    if (material !== undefined) itemAt(json.materials, material, 'material')
  }
  const tables = [
    ...primitives.flatMap(({ attributes, targets = [] }) => [attributes, ...targets]),
    ...(json.nodes ?? []).map(({ extensions }) => extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}),
  ]
  for (const accessor of tables.flatMap(Object.values)) itemAt(json.accessors, accessor, 'accessor')
  for (const { bufferView } of json.images ?? []) {
    if (bufferView !== undefined) itemAt(json.bufferViews, bufferView, 'buffer view')
  }
  let count = 0
  for (const { mesh } of nodes) if (mesh !== undefined) count += itemAt(json.meshes, mesh, 'mesh').primitives.length
  if (count > MOST_DRAWN_PRIMITIVES) {
    throw new FileFault(`it draws ${count} primitives, and the limit is ${MOST_DRAWN_PRIMITIVES}`)
  }
}

export function warningsOf({ images = [], scenes = [], nodes = [] }: Gltf): string[] {
  const missing = new Set(images.flatMap(({ uri }) => (uri === undefined || isDataUri(uri) ? [] : uri)))
  const warnings = [...missing].map((uri) => `A texture is not shown: it is in ${describeMissing(uri)}.`)
  if (scenes.length > 1) {
    warnings.push(`The file has ${scenes.length} scenes. Only its default one is shown; an export keeps them all.`)
  }
  if (nodes.some(({ extensions }) => extensions?.EXT_mesh_gpu_instancing)) {
    warnings.push(
      "Instanced meshes are drawn, but as ground, for rigging and in an FBX each is one copy, at its node's origin.",
    )
  }
  return warnings
}
