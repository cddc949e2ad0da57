// Several files as one scene, in metres, each under a node that puts it where it stands.
import { remembered } from '../../math/remembered.ts'
import type { Placement } from '../../math/types.ts'
import type { Model, NodeTrack, WeightsTrack } from '../../rig/model.ts'
import { readContainer } from './container.ts'
import { MeshCopier } from './copy-mesh.ts'
import { GENERATORS, GltfBuilder } from './gltf-builder.ts'
import { readHierarchy } from './hierarchy.ts'
import { holdUnkeyedChannels } from './hold-channels.ts'
import type { GltfNode } from './schema.ts'
import { type Channel, channelsOf, writeAnimation } from './write-animation.ts'
import { bareNode } from './write-skeleton.ts'

export interface SceneMember {
  name: string
  glb: Uint8Array
  model: Model
  fileToScene: Placement
  /** Its first node is a camera, with this angle from the bottom of the picture to the top. */
  fovRadians: number | null
  /** For each of the scene's clips. */
  parts: { tracks: readonly NodeTrack[]; weights: readonly WeightsTrack[] }[]
}

const CAMERA_RANGE_METRES = { znear: 0.01, zfar: 1000 }

export function writeScene(name: string, members: readonly SceneMember[], clipNames: readonly string[]): Uint8Array {
  const scene = { name, nodes: [] as number[] }
  const notices = members.flatMap(({ glb }) => readContainer(glb).json.asset?.copyright ?? [])
  const builder = new GltfBuilder({
    asset: { version: '2.0', generator: GENERATORS.exported, copyright: [...new Set(notices)].join('; ') || undefined },
    scene: 0,
    scenes: [scene],
  })
  const images: ConstructorParameters<typeof MeshCopier>[2] = []
  const added = members.map((member) => addMember(builder, member, new MeshCopier(builder, member.glb, images, true)))
  scene.nodes = added.map(({ top }) => top)
  for (const [clip, clipName] of clipNames.entries()) {
    const channels = added.flatMap(({ parts }) => parts[clip])
    builder.add('animations', { name: clipName, ...writeAnimation(builder, channels) })
  }
  holdUnkeyedChannels(builder)
  return builder.finish()
}

function addMember(builder: GltfBuilder, member: SceneMember, copier: MeshCopier): { top: number; parts: Channel[][] } {
  const { json } = builder
  const { name, model, fileToScene, fovRadians } = member
  const own = readContainer(member.glb).json
  const ownParts = member.parts.map(({ tracks, weights }) => channelsOf(own, model, tracks, weights))
  json.nodes ??= []
  const first = json.nodes.length
  const moved = (node: number): number => first + node
  const [meshes, skins] = [new Map<number, number>(), new Map<number, number>()]
  const copySkin = (skin: number): number => {
    const { joints = [], inverseBindMatrices: binds } = own.skins?.[skin] ?? {}
    const inverseBindMatrices = binds === undefined ? undefined : copier.copyAccessor(binds)
    return builder.add('skins', { joints: joints.map(moved), inverseBindMatrices })
  }
  for (const skin of own.skins?.keys() ?? []) skins.set(skin, copySkin(skin))
  for (const [index, node] of (own.nodes ?? []).entries()) {
    const copy: GltfNode = {
      ...bareNode(node),
      children: node.children?.map(moved),
      weights: node.weights ?? undefined,
      extensions: copier.copyExtensionsOf(node),
    }
    if (node.mesh !== undefined) copy.mesh = remembered(meshes, node.mesh, () => copier.copyMeshOf(index))
    if (node.skin !== undefined) copy.skin = skins.get(node.skin)
    if (node.camera !== undefined) copy.camera = builder.add('cameras', own.cameras?.[node.camera])
    json.nodes.push(copy)
  }
  if (fovRadians !== null) {
    const lens = { name, type: 'perspective', perspective: { yfov: fovRadians, ...CAMERA_RANGE_METRES } }
    json.nodes[moved(model.fileNodes[0])].camera = builder.add('cameras', lens)
  }

  const { fileNodes, parents } = readHierarchy(own)
  const children = [...fileNodes].filter((_, node) => parents[node] < 0).map(moved)
  const { position, rotation, scale } = fileToScene
  const top = json.nodes.push({ name, children, translation: position, rotation, scale: [scale, scale, scale] }) - 1
  const aimed = (channel: Channel): Channel => ({
    ...channel,
    target: { ...channel.target, node: moved(channel.target.node) },
  })
  return { top, parts: ownParts.map((channels) => channels.map(aimed)) }
}
