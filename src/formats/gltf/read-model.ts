import type { Model } from '../../rig/model.ts'
import { surfaceOf } from '../../rig/surface.ts'
import { Accessors } from './accessors.ts'
import { readBufferViews } from './buffer-views.ts'
import { type Container, readContainer } from './container.ts'
import { unpackDraco } from './draco.ts'
import { FileFault, namingFile, quoted } from './file-fault.ts'
import { type Hierarchy, readHierarchy } from './hierarchy.ts'
import { holdsItsBuffers, packContainer } from './pack-gltf.ts'
import { readAnimations } from './read-animations.ts'
import { readExpressions } from './read-expressions.ts'
import { readHumanoid } from './read-humanoid.ts'
import { readMorphs } from './read-morphs.ts'
import { readPatches } from './read-patches.ts'
import { readSkeleton } from './read-skeleton.ts'
import { readVrmaFace } from './read-vrma-face.ts'
import { describeMissing, isDataUri, NO_SIDE_FILES, readBuffers } from './resources.ts'
import { type Gltf, itemAt } from './schema.ts'

/** Extensions that are decoded here, or that change only how a model looks. */
const READABLE_EXTENSION =
  /^(KHR|EXT)_((meshopt|draco_mesh)_compression|mesh_quantization|mesh_gpu_instancing|animation_pointer|node_visibility|texture_(transform|basisu|webp|avif)|materials_\w+|lights_\w+)$/

const VRM_EXTENSION = /^VRM(C_\w+)?$/

const MOST_DRAWN_PRIMITIVES = 200_000

/** Reads a GLB or a .gltf. `glb` is the whole model as one file: for most GLBs, the very bytes given. */
export async function readModel(fileName: string, bytes: Uint8Array): Promise<{ glb: Uint8Array; model: Model }> {
  return namingFile(fileName, async () => {
    const given = readContainer(bytes)
    checkRequiredExtensions(given.json)
    const glb = holdsItsBuffers(given) ? bytes : await packContainer(given, NO_SIDE_FILES)
    const container = glb === bytes ? given : readContainer(glb)
    return { glb, model: modelOf(container.json, await unpackViews(container)) }
  })
}

/** The plain bytes of each buffer view. The container's JSON is changed to refer to them. */
export async function unpackViews(container: Container): Promise<Uint8Array[]> {
  const views = await readBufferViews(container.json, await readBuffers(container, NO_SIDE_FILES))
  await unpackDraco(container.json, views)
  return views
}

/** Reads a GLB that was made here, which has one buffer and needs no decoder. */
export function readPlainModel(glb: Uint8Array): Model {
  const { json, binary = new Uint8Array() } = readContainer(glb)
  const views = (json.bufferViews ?? []).map(({ byteOffset = 0, byteLength }) =>
    binary.subarray(byteOffset, byteOffset + byteLength),
  )
  return modelOf(json, views)
}

function modelOf(json: Gltf, views: readonly Uint8Array[]): Model {
  checkDrawnReferences(json)
  const hierarchy = readHierarchy(json)
  checkDrawnCount(json, hierarchy)
  const { humanoid, warnings } = readHumanoid(json, hierarchy)
  const skeleton = readSkeleton(json, hierarchy, humanoid.values())
  const morphs = readMorphs(json, hierarchy.nodes)
  const accessors = new Accessors(json, views)
  const animations = readAnimations(json, hierarchy, accessors, morphs)
  const patches = readPatches(json, hierarchy, accessors, morphs)
  const surface = surfaceOf(skeleton, patches)
  if (!surface.positionsInFile.every(Number.isFinite)) {
    throw new FileFault('a vertex, skin weight or bind matrix in it is not a finite number')
  }
  const { fileNodes } = hierarchy
  const face = readVrmaFace(json, hierarchy, animations)
  const expressions = face?.expressions ?? readExpressions(json, hierarchy, morphs)
  return {
    skeleton,
    fileNodes,
    animations: face?.animations ?? animations,
    patches,
    surface,
    humanoid,
    expressions,
    warnings: [...warningsOf(json), ...warnings],
  }
}

function checkRequiredExtensions({ extensionsRequired = [] }: Gltf): void {
  const extension = extensionsRequired.find((name) => !READABLE_EXTENSION.test(name) && !VRM_EXTENSION.test(name))
  if (extension === undefined) return
  throw new FileFault(
    `it needs the extension ${quoted(extension)}, which cannot be read yet. Export the model again without that`,
  )
}

/** Posing never follows these indices, but a bad one would stop the model from being drawn. */
function checkDrawnReferences(json: Gltf): void {
  for (const { attributes, indices, material, targets = [] } of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) {
    for (const accessor of [attributes, ...targets].flatMap(Object.values)) itemAt(json.accessors, accessor, 'accessor')
    if (indices !== undefined) itemAt(json.accessors, indices, 'accessor')
    if (material !== undefined) itemAt(json.materials, material, 'material')
  }
  for (const { bufferView } of json.images ?? []) {
    if (bufferView !== undefined) itemAt(json.bufferViews, bufferView, 'buffer view')
  }
}

/** Many nodes can share a mesh of many primitives, so a small file can ask for billions. */
function checkDrawnCount({ meshes }: Gltf, { nodes }: Hierarchy): void {
  let count = 0
  for (const { mesh } of nodes) if (mesh !== undefined) count += itemAt(meshes, mesh, 'mesh').primitives.length
  if (count > MOST_DRAWN_PRIMITIVES) {
    throw new FileFault(`it draws ${count} primitives, and the limit is ${MOST_DRAWN_PRIMITIVES}`)
  }
}

function warningsOf({ images = [], scenes = [] }: Gltf): string[] {
  const missing = new Set(images.flatMap(({ uri }) => (uri === undefined || isDataUri(uri) ? [] : uri)))
  const warnings = [...missing].map((uri) => `A texture is not shown: it is in ${describeMissing(uri)}.`)
  if (scenes.length > 1) {
    warnings.push(`The file has ${scenes.length} scenes. Only its default one is shown; an export keeps them all.`)
  }
  return warnings
}
