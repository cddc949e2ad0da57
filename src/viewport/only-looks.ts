// What three's loader is given of a file, in place of all of it.
import type { GLTFLoaderPlugin } from 'three/addons/loaders/GLTFLoader.js'
import { dracoOf } from '../formats/gltf/draco.ts'
import { fillInGlossyMaterials } from '../formats/gltf/glossy-materials.ts'
import type { Gltf } from '../formats/gltf/schema.ts'
import { remembered } from '../math/remembered.ts'

const DRACO = 'KHR_draco_mesh_compression'

const primitivesIn = ({ meshes = [] }: Gltf) => meshes.flatMap((mesh) => mesh.primitives)
export const hasDraco = (json: Gltf): boolean => primitivesIn(json).some((primitive) => dracoOf(json, primitive))

/** Motion and morph weights come from the model, and vertices from the same data as the model's. */
export function keepOnlyLooks(json: Gltf): GLTFLoaderPlugin {
  json.animations = undefined
  for (const owner of [...(json.nodes ?? []), ...(json.meshes ?? [])]) owner.weights = undefined
  fillInGlossyMaterials(json)
  for (const primitive of primitivesIn(json)) {
    // Draco gives a list of triangles, even for a strip.
    if (dracoOf(json, primitive)) primitive.mode = undefined
    else delete primitive.extensions?.[DRACO]
  }
  const others = (json.extensionsUsed ?? []).filter((name) => name !== DRACO)
  json.extensionsUsed = hasDraco(json) ? [...others, DRACO] : others
  shareTwinMaterials(json)
  return { name: 'only-looks' }
}

/** Exporters often give each mesh its own copy of a material, which would keep them from being drawn in one go. */
function shareTwinMaterials(json: Gltf & { materials?: object[] }): void {
  const firstLike = new Map<string, number>()
  // VRM 0.x keeps the rest of each material in a list of its own.
  const firsts = (json.extensions?.VRM ? undefined : json.materials)?.map((material, index) =>
    remembered(firstLike, JSON.stringify({ ...material, name: '' }), () => index),
  )
  for (const primitive of primitivesIn(json) as { material?: number }[])
    primitive.material = firsts?.[primitive.material ?? -1] ?? primitive.material
}
