// three's FBXLoader is not used: it needs a window, renames joints and their tracks, unrolls vertices,
// keeps four weights, reads every curve as straight lines and reports to the console.
import { GltfBuilder } from '../gltf/gltf-builder.ts'
import type { SideFileReader } from '../gltf/resources.ts'
import { addAnimations } from './animations.ts'
import type { Conversion } from './conversion.ts'
import { Materials } from './materials.ts'
import { addMeshes } from './meshes.ts'
import { fileToGltf, isBone, readNodes, type SceneNode } from './nodes.ts'
import { Properties, readObjects } from './objects.ts'
import { readRecords } from './read-records.ts'
import { childOf } from './records.ts'
import { clockOf } from './take.ts'
import { Textures } from './textures.ts'
import { TOP_NODE_NAME } from './top-node.ts'

/** Converts an FBX 7, binary or text. What is wrong with it is thrown as a `FileFault`. */
export async function fbxToGlb(
  bytes: Uint8Array,
  readSideFile: SideFileReader,
): Promise<{ glb: Uint8Array; warnings: string[] }> {
  const file = readRecords(bytes)
  const objects = readObjects(file)
  const nodesByModel = readNodes(objects)
  const nodes = [...nodesByModel.values()]
  const builder = new GltfBuilder({ nodes: nodes.map(({ json }) => json) })
  const conversion: Conversion = { builder, warnings: new Set() }
  await addMeshes(conversion, nodesByModel, new Materials(builder, new Textures(conversion, objects, readSideFile)))
  addLooseBones(builder, nodes)
  addScene(builder, nodes, new Properties(childOf(file, 'GlobalSettings')))
  addAnimations(conversion, objects, nodes, clockOf(file))
  return { glb: builder.finish(), warnings: [...conversion.warnings] }
}

/** In glTF only a skin makes a node a joint, so bones that move no vertex get a skin with no mesh. */
function addLooseBones(builder: GltfBuilder, nodes: readonly SceneNode[]): void {
  const joints = new Set(builder.json.skins?.flatMap((skin) => skin.joints))
  const bones = nodes.filter(isBone).map(({ index }) => index)
  if (bones.some((bone) => !joints.has(bone))) builder.add('skins', { joints: bones })
}

/** One more node goes on top where the unit or axes are not glTF's, or a skin's joints have no common root. */
function addScene(builder: GltfBuilder, nodes: readonly SceneNode[], settings: Properties): void {
  const tops: number[] = []
  for (const { index, parent } of nodes) tops.push(parent ? tops[parent.index] : index)
  const isSplit = builder.json.skins?.some(({ joints }) => joints.some((joint) => tops[joint] !== tops[joints[0]]))
  const placement = fileToGltf(settings)
  const children = [...new Set(tops)]
  const isWrapped = isSplit || placement.rotation || placement.scale
  const roots = isWrapped ? [builder.add('nodes', { name: TOP_NODE_NAME, ...placement, children })] : children
  builder.json.scene = builder.add('scenes', { nodes: roots })
}
