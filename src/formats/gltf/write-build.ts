// An actor's own file with what was built on it: its joints, its parts and their skins. All else stays as written.
import type { Assets } from '../../document/assets.ts'
import type { Built } from '../../document/build.ts'
import type { AssetId, BuiltNode } from '../../document/document.ts'
import { LOCAL_SIZE } from '../../math/affine.ts'
import { remembered } from '../../math/remembered.ts'
import type { Model } from '../../rig/model.ts'
import { childrenOf, isWithin } from '../../rig/skeleton.ts'
import { patchesOf } from '../../rig/surface.ts'
import { mendVrm } from '../vrm/mend-vrm.ts'
import { imagesIn, MeshCopier } from './copy-mesh.ts'
import { GltfBuilder } from './gltf-builder.ts'
import { meshNodeOf } from './lift-mesh.ts'
import type { Gltf, GltfNode } from './schema.ts'
import { writeSkins } from './write-skins.ts'

/** `model` is the actor's, with its nodes' places in the new file. An added end has none. */
export function writeBuild(
  actor: Built,
  keyedNodes: readonly number[],
  assets: Assets,
): { glb: Uint8Array; model: Model } {
  const [file, model] = [assets.model(actor.model), assets.modelOf(actor)]
  const { build } = actor
  if (!build) return { glb: assets.bytes(actor.model), model }
  const builder = GltfBuilder.from(assets.bytes(actor.model))
  const { json } = builder
  const nodes = json.nodes ?? []
  const fileNodes = Int32Array.from(build, ({ id, kind }) =>
    kind === 'end' ? -1 : (file.fileNodes[id] ?? nodes.push({}) - 1),
  )
  const childrenInFile = (node: number): number[] =>
    childrenOf(model.skeleton, node)
      .map((child) => fileNodes[child])
      .filter((child) => child >= 0)

  const images = imagesIn(assets.bytes(actor.model))
  const copiers = new Map<AssetId, MeshCopier>()
  const copierOf = (id: AssetId): MeshCopier =>
    remembered(copiers, id, () => new MeshCopier(builder, assets.bytes(id), images))
  for (const [index, node] of build.entries()) {
    const inFile = nodes[fileNodes[index]]
    if (!inFile) continue
    writeNode(inFile, node, file)
    const children = childrenInFile(index)
    inFile.children = children.length > 0 ? children : undefined
    const { shape } = node
    if (shape === 'own') continue
    Object.assign(inFile, { mesh: undefined, skin: undefined, weights: undefined })
    if (shape === 'none' || patchesOf(model, index).length === 0) continue
    const material = shape.picture === null ? undefined : copierOf(shape.picture).copyFirstMaterial()
    inFile.mesh = copierOf(shape.model).copyMeshOf(assets.model(shape.model).fileNodes[shape.node], material)
  }
  const kept = new Set(fileNodes)
  const gone = new Set(file.fileNodes.filter((fileNode) => !kept.has(fileNode)))
  emptyNodes(json, gone)
  const written = { ...model, fileNodes }
  const tops = writeSkins(builder, written, file, build, keyedNodes, childrenInFile(-1))
  writeScenes(json, tops)
  const placeOf = (fileNode: number): number => fileNodes.indexOf(fileNode)
  const played = new Set(model.constraints.map(({ node }) => fileNodes[node]))
  const freed = file.constraints.map(({ node }) => file.fileNodes[node]).filter((fileNode) => !played.has(fileNode))
  mendVrm(json, {
    isFreed: (fileNode) => freed.includes(fileNode),
    isGone: (fileNode) => gone.has(fileNode),
    isUnder: (fileNode, ancestor) => isWithin(model.skeleton, placeOf(fileNode), placeOf(ancestor)),
    drawerOf: (fileNode) => {
      const node = placeOf(fileNode)
      if (node < 0) return gone.has(fileNode) ? undefined : fileNode
      return build[node].shape === 'own' ? meshNodeOf(json, written, node) : undefined
    },
  })
  // A skin may name the node above its joints, which is only a hint, and may no longer be so.
  const isRegrouped = build.some(
    ({ id, kind, parent }) => kind !== 'end' && (parent ?? -1) !== file.skeleton.parents[id],
  )
  if (isRegrouped || kept.size < file.fileNodes.length)
    for (const skin of json.skins ?? []) Reflect.deleteProperty(skin, 'skeleton')
  return { glb: builder.finish(), model: written }
}

/** The other scenes keep their nodes, by whatever now lies above them. */
function writeScenes(json: Gltf, tops: number[]): void {
  const { nodes = [] } = json
  json.scenes = json.scenes?.length ? json.scenes : [{}]
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])))
  const topOf = (node: number): number => (parents.has(node) ? topOf(parents.get(node) ?? 0) : node)
  for (const scene of json.scenes) scene.nodes &&= [...new Set(scene.nodes.map(topOf))]
  json.scenes[json.scene ?? 0].nodes = tops
}

function writeNode(inFile: GltfNode, { id, name, local }: BuiltNode, { skeleton }: Model): void {
  if (name !== skeleton.names[id]) inFile.name = name
  if (local.every((value, i) => value === skeleton.restLocals[id * LOCAL_SIZE + i])) return
  const [translation, rotation, scale] = [local.slice(0, 3), local.slice(3, 7), local.slice(7)]
  Object.assign(inFile, { matrix: undefined, translation, rotation, scale })
}

/** A deleted node keeps its place in the list, outside the scene, as extensions may refer to later ones by number. */
function emptyNodes(json: Gltf, gone: ReadonlySet<number>): void {
  for (const fileNode of gone) json.nodes?.splice(fileNode, 1, {})
  for (const animation of json.animations ?? [])
    animation.channels = animation.channels.filter(
      ({ target: { node = -1, path } }) =>
        !gone.has(node) && (path !== 'weights' || json.nodes?.[node]?.mesh !== undefined),
    )
}
