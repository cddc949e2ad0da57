// Reads a model's meshes and materials for drawing. Its hierarchy is not kept: the evaluator places every piece.
import { LoadingManager, type Material, Mesh, type Object3D, Texture } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { Model } from '../rig/model.ts'

/** Bigger textures are scaled down to this for display, which a phone's GPU can hold. Exports keep the originals. */
const LARGEST_TEXTURE = 2048
const NOTHING = 'data:,'

/** For each node of a model's skeleton, what draws each primitive of its mesh. */
export type LoadedMeshes = readonly (readonly Object3D[])[]

export async function loadMeshes(glb: Uint8Array, model: Model): Promise<LoadedMeshes> {
  // A file may name any address for an image. None is asked for.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : NOTHING))
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register(usePlainFallbacks)
  const { parser } = await loader.parseAsync(glb.slice().buffer, '')
  const objects: Object3D[] = await Promise.all([...model.fileNodes].map((node) => parser.getDependency('node', node)))
  const nodes = new Set(objects)
  // The loader hangs a node's own primitives under it, in groups that are no node of the file.
  const primitivesOf = (object: Object3D): Object3D[] => [
    ...('geometry' in object ? [object] : []),
    ...object.children.filter((child) => !nodes.has(child)).flatMap(primitivesOf),
  ]
  const loaded = objects.map(primitivesOf)
  await Promise.all([...texturesOf(loaded)].map(shrinkForDisplay))
  return loaded
}

/** A file that offers Draco or KTX2 without requiring them has plain data too, which needs no decoder. */
function usePlainFallbacks({ json }: GLTFParser): GLTFLoaderPlugin {
  const primitives = (json.meshes ?? []).flatMap((mesh: { primitives: object[] }) => mesh.primitives)
  for (const { extensions } of primitives) delete extensions?.KHR_draco_mesh_compression
  json.extensionsUsed = json.extensionsUsed?.filter((name: string) => name !== 'KHR_draco_mesh_compression')
  return { name: 'plain-fallbacks' }
}

export function disposeMeshes(loaded: LoadedMeshes): void {
  for (const resource of [...texturesOf(loaded), ...materialsOf(loaded)]) resource.dispose()
}

function materialsOf(loaded: LoadedMeshes): Material[] {
  return loaded.flat().flatMap((object) => (object instanceof Mesh ? object.material : []))
}

function texturesOf(loaded: LoadedMeshes): Set<Texture> {
  return new Set(
    materialsOf(loaded).flatMap((material) => Object.values(material).filter((value) => value instanceof Texture)),
  )
}

async function shrinkForDisplay(texture: Texture): Promise<void> {
  const image = texture.image as ImageBitmap | HTMLImageElement
  const share = LARGEST_TEXTURE / Math.max(image.width, image.height)
  if (!(share < 1)) return
  texture.image = await createImageBitmap(image, {
    resizeWidth: Math.ceil(image.width * share),
    resizeHeight: Math.ceil(image.height * share),
    resizeQuality: 'high',
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  })
}
