import { readContainer } from './container.ts'
import { GENERATORS, GltfBuilder } from './gltf-builder.ts'
import type { GltfNode } from './schema.ts'

/** A node's name, place and children, and nothing that it holds. */
export function bareNode({ name, children, matrix, translation, rotation, scale }: GltfNode): GltfNode {
  return { name: name ?? undefined, children, matrix, translation, rotation, scale }
}

/** A file's nodes under their own names and numbers, with no meshes. Its skins stay, to say which nodes are bones. */
export function writeSkeleton(glb: Uint8Array): Uint8Array {
  const { asset, scene, scenes, nodes, skins } = readContainer(glb).json
  return new GltfBuilder({
    asset: { version: '2.0', generator: GENERATORS.exported, copyright: asset?.copyright },
    scene,
    scenes: scenes?.map((each) => ({ nodes: each.nodes })),
    nodes: nodes?.map(bareNode),
    skins: skins?.map(({ joints }) => ({ joints })),
  }).finish()
}
