import type { Model } from '../../rig/model.ts'
import { surfaceOf } from '../../rig/surface.ts'
import { FileFault, namingFile } from '../file-fault.ts'
import { readConstraints } from '../vrm/read-constraints.ts'
import { readExpressions } from '../vrm/read-expressions.ts'
import { readHumanoid } from '../vrm/read-humanoid.ts'
import { readVrmaFace } from '../vrm/read-vrma-face.ts'
import { Accessors } from './accessors.ts'
import { readBufferViews } from './buffer-views.ts'
import { checkDrawing, checkRequiredExtensions, warningsOf } from './check-model.ts'
import { type Container, readContainer } from './container.ts'
import { unpackDraco } from './draco.ts'
import { readHierarchy } from './hierarchy.ts'
import { holdsItsBuffers, packContainer } from './pack-gltf.ts'
import { readAnimations } from './read-animations.ts'
import { readMorphs } from './read-morphs.ts'
import { readPatches } from './read-patches.ts'
import { readSkeleton } from './read-skeleton.ts'
import { NO_SIDE_FILES, readBuffers } from './resources.ts'
import type { Gltf } from './schema.ts'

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
  const hierarchy = readHierarchy(json)
  checkDrawing(json, hierarchy)
  const { humanoid, warnings } = readHumanoid(json, hierarchy)
  const skeleton = readSkeleton(json, hierarchy, humanoid.values())
  const morphs = readMorphs(json, hierarchy)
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
  const { constraints, warnings: unplayed } = readConstraints(hierarchy, skeleton)
  return {
    skeleton,
    fileNodes,
    animations: face?.animations ?? animations,
    patches,
    surface,
    humanoid,
    expressions,
    constraints,
    warnings: [...warningsOf(json), ...warnings, ...unplayed],
  }
}
