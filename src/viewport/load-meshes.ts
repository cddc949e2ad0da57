// Reads a model's meshes and materials for drawing. Its hierarchy is not kept: the evaluator places every piece.
import { LoadingManager, type Material, Mesh, type Object3D, type Texture, type WebGLRenderer } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { readContainer } from '../formats/gltf/container.ts'
import { hiddenNodesOf } from '../formats/gltf/hierarchy.ts'
import { isDataUri } from '../formats/gltf/resources.ts'
import { type Gltf, meshoptOf } from '../formats/gltf/schema.ts'
import type { Model } from '../rig/model.ts'
import { hasDraco, keepOnlyLooks } from './only-looks.ts'
import { forgiveTextures, shrinkTogether, texturesOf } from './textures.ts'

const NOTHING = 'data:,'
/** 540 MB, with their smaller copies. A headset's browser must hold them before a session begins. */
const MOST_FILE_TEXELS = 24 * 2048 ** 2

/** For each node of a model's skeleton, what draws each primitive of its mesh. */
export type LoadedMeshes = readonly (readonly Object3D[])[]

interface Display {
  /** Says which compressed textures the GPU takes. */
  renderer: WebGLRenderer
  /** Told what the model is drawn without. */
  onLoss(what: string): void
}

export async function loadMeshes(glb: Uint8Array, model: Model, display?: Display): Promise<LoadedMeshes> {
  const { json } = readContainer(glb)
  const file = { glb, json, model }
  if (!hasVrmMaterials(json)) return readLooks(file, display)
  try {
    return await readLooks(file, display, await import('./vrm-materials.ts'))
  } catch {
    // A VRM also has plain materials, for viewers that know nothing of it.
    const loaded = await readLooks(file, display)
    display?.onLoss('its VRM materials')
    return loaded
  }
}

async function readLooks(
  { glb, json, model }: { glb: Uint8Array; json: Gltf; model: Model },
  display?: Display,
  vrm?: typeof import('./vrm-materials.ts'),
): Promise<LoadedMeshes> {
  // A file may name any address for an image. None is asked for.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : NOTHING))
  const failedTextures = new Set<number>()
  const loader = new GLTFLoader(manager)
    .register((parser) => keepOnlyLooks(parser.json))
    .register((parser) => forgiveTextures(parser, failedTextures))
  vrm?.addVrmMaterials(loader)
  // Decoders are fetched only for a file that needs them.
  if (json.bufferViews?.some(meshoptOf))
    loader.setMeshoptDecoder((await import('meshoptimizer/decoder')).MeshoptDecoder)
  if (hasDraco(json)) {
    const { DRACOLoader } = await import('three/addons/loaders/DRACOLoader.js')
    loader.setDRACOLoader(new DRACOLoader())
  }
  if (display && json.extensionsUsed?.includes('KHR_texture_basisu')) {
    const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js')
    loader.setKTX2Loader(new KTX2Loader().detectSupport(display.renderer))
  }

  const loaded = await readPrimitives(loader, glb, model).finally(() => {
    loader.dracoLoader?.dispose()
    loader.ktx2Loader?.dispose()
  })
  vrm?.settleVrmMaterials(loaded.flat())
  for (const mesh of loaded.flat()) mesh.castShadow = true
  await shrinkTogether(texturesIn(loaded), MOST_FILE_TEXELS)
  // The model has warned of images that did not come with it, and by their names.
  const lacksImages = json.images?.some(({ uri }) => uri !== undefined && !isDataUri(uri))
  const { size } = failedTextures
  if (size > 0 && !lacksImages) display?.onLoss(size === 1 ? 'one of its textures' : `${size} of its textures`)
  return loaded
}

export function disposeMeshes(loaded: LoadedMeshes): void {
  for (const resource of [...texturesIn(loaded), ...materialsIn(loaded)]) resource.dispose()
}

export const texturesIn = (loaded: LoadedMeshes): Texture[] => [...texturesOf(materialsIn(loaded))]

async function readPrimitives(loader: GLTFLoader, glb: Uint8Array, { fileNodes }: Model): Promise<LoadedMeshes> {
  const { parser } = await loader.parseAsync(glb.slice().buffer, '')
  const objects: Object3D[] = await Promise.all([...fileNodes].map((node) => parser.getDependency('node', node)))
  const nodes = new Set(objects)
  // The loader hangs a node's own primitives under it, in groups that are no node of the file.
  const primitivesOf = (object: Object3D): Object3D[] => [
    ...('geometry' in object ? [object] : []),
    ...object.children.filter((child) => !nodes.has(child)).flatMap(primitivesOf),
  ]
  const hidden = hiddenNodesOf(parser.json)
  return objects.map((object, node) => (hidden.has(fileNodes[node]) ? [] : primitivesOf(object)))
}

const hasVrmMaterials = ({ extensions, extensionsUsed = [] }: Gltf): boolean =>
  extensions?.VRM !== undefined || extensionsUsed.some((name) => name.startsWith('VRMC_materials_'))

function materialsIn(loaded: LoadedMeshes): Material[] {
  return loaded.flat().flatMap((object) => (object instanceof Mesh ? object.material : []))
}
