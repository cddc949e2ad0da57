// An actor's own file with what was built on it: its joints, its parts and their skins. All else stays as written.
import type { Assets } from '../../document/assets.ts'
import type { Built } from '../../document/build.ts'
import type { AssetId, BuiltNode } from '../../document/document.ts'
import { LOCAL_SIZE } from '../../math/affine.ts'
import { remembered } from '../../math/remembered.ts'
import type { Model } from '../../rig/model.ts'
import { childrenOf } from '../../rig/skeleton.ts'
import { imagesIn, MeshCopier } from './copy-mesh.ts'
import { GltfBuilder } from './gltf-builder.ts'
import type { Gltf, GltfNode } from './schema.ts'
import { writeSkins } from './write-skins.ts'

/** `model` is the actor's, with its nodes' places in the new file. An added end has none. */
export function writeBuild(actor: Built, assets: Assets): { glb: Uint8Array; model: Model } {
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
  for (const [index, node] of build.entries()) {
    const inFile = nodes[fileNodes[index]]
    if (!inFile) continue
    writeNode(inFile, node, file)
    const children = childrenInFile(index)
    inFile.children = children.length > 0 ? children : undefined
    if (!node.shape) continue
    const { model: source, node: sourceNode } = node.shape
    const copier = remembered(copiers, source, () => new MeshCopier(builder, assets.bytes(source), images))
    inFile.mesh = copier.copyMeshOf(assets.model(source).fileNodes[sourceNode])
  }
  const kept = new Set(fileNodes)
  emptyNodes(json, new Set(file.fileNodes.filter((fileNode) => !kept.has(fileNode))))
  const written = { ...model, fileNodes }
  const tops = writeSkins(builder, written, file, build, childrenInFile(-1))
  json.scenes = json.scenes?.length ? json.scenes : [{}]
  json.scenes[json.scene ?? 0].nodes = tops
  return { glb: builder.finish(), model: written }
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
    animation.channels = animation.channels.filter(({ target }) => !gone.has(target.node ?? -1))
}
