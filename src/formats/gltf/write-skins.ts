// The skins of a rebuilt model. Those that did not change are left as the file has them.
import type { BuiltNode } from '../../document/document.ts'
import { inverseOf, matrixAt, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import { type Binding, INFLUENCES, type Model, type Patch, type Skin } from '../../rig/model.ts'
import { type MeshPart, partsOf } from '../../rig/parts.ts'
import { commonAncestor } from '../../rig/skeleton.ts'
import { patchesOf, restMatricesInFile, vertexCountOf } from '../../rig/surface.ts'
import { sharesOf } from '../../rig/weight-table.ts'
import type { GltfBuilder } from './gltf-builder.ts'
import { isMirrored, liftMesh } from './lift-mesh.ts'
import { type GltfNode, type GltfPrimitive, SKIN_ATTRIBUTE } from './schema.ts'

/** Takes the nodes at the top of the scene, and returns them as they are afterwards. */
export function writeSkins(
  builder: GltfBuilder,
  model: Model,
  file: Model,
  build: readonly BuiltNode[],
  keyedNodes: readonly number[],
  tops: readonly number[],
): number[] {
  const { json } = builder
  const { nodes = [] } = json
  const skins = new Map<Binding, number>()
  const lifted: number[] = []
  const skinOfRigid = rigidSkinner(model, file, build, keyedNodes)
  for (const part of partsOf(model)) {
    const patches = patchesOf(model, part.node).map((patch) => ({
      ...patch,
      skin: patch.skin ?? skinOfRigid(part, patch),
    }))
    const skin = patches.find((patch) => patch.skin)?.skin
    if (!skin) continue
    const { id, shape } = build[part.node]
    const before = shape !== 'own' ? undefined : patchesOf(file, id).find((patch) => patch.skin)?.skin
    const hasOldWeights = skin.slots === before?.slots
    if (hasOldWeights && skin.binding.meshToNodes.every((matrix, slot) => matrix === before.binding.meshToNodes[slot]))
      continue
    const node = before ? nodes[model.fileNodes[part.node]] : liftMesh(json, model, part, lifted)
    node.skin = remembered(skins, skin.binding, () => addSkin(builder, skin.binding, model))
    if (!hasOldWeights) node.mesh = addWeightedMesh(builder, node, patches)
  }
  dropUnusedSkins(builder)
  const others = tops.filter((top) => !lifted.includes(top))
  // glTF wants one node above all of a skin's joints.
  const isRooted = model.patches
    .flatMap(({ skin }) => (skin ? [skin.binding] : []))
    .concat([...skins.keys()])
    .every((binding) => commonAncestor(model.skeleton, binding.nodes) >= 0)
  return [...(isRooted ? others : [nodes.push({ name: 'Armature', children: others }) - 1]), ...lifted]
}

/** Engines make bones only of a skin's joints, so a part on a joint that was drawn here is skinned wholly to it. */
function rigidSkinner(
  model: Model,
  file: Model,
  build: readonly BuiltNode[],
  keyedNodes: readonly number[],
): (part: MeshPart, patch: Patch) => Skin | null {
  const rest = restMatricesInFile(model.skeleton)
  const joints = model.skeleton.joints.filter((joint) => build[joint].kind === 'joint')
  const animated = new Set([...keyedNodes, ...model.animations.flatMap(({ tracks }) => tracks.map(({ node }) => node))])
  const bindings = new Map<number, Binding>()
  return ({ node, carrier }, patch) => {
    if (carrier === null || build[carrier].id < file.skeleton.names.length || animated.has(node)) return null
    if (isMirrored(model, node)) return null
    const binding = remembered(bindings, node, () => ({
      nodes: joints,
      meshToNodes: joints.map((joint) => product(inverseOf(matrixAt(rest, joint)), matrixAt(rest, node))),
    }))
    const size = vertexCountOf([patch]) * INFLUENCES
    const weights = Float32Array.from({ length: size }, (_, at) => (at % INFLUENCES === 0 ? 1 : 0))
    return { binding, slots: new Uint16Array(size).fill(joints.indexOf(carrier)), weights }
  }
}

function addSkin(builder: GltfBuilder, { nodes, meshToNodes }: Binding, { fileNodes }: Model): number {
  const matrices = Float32Array.from(meshToNodes.flatMap((matrix) => [...matrix]))
  // Inverting leaves rounding in the row that glTF wants exact.
  for (let at = 3; at < matrices.length; at += 4) matrices[at] = at % 16 === 15 ? 1 : 0
  const skin = {
    joints: nodes.map((node) => fileNodes[node]),
    inverseBindMatrices: builder.addAccessor(matrices, 'MAT4'),
  }
  return builder.add('skins', skin)
}

/** The mesh is changed in place, so that extensions still find it, unless another node draws it too. */
function addWeightedMesh(builder: GltfBuilder, node: GltfNode, patches: readonly Patch[]): number {
  const { meshes = [], nodes = [] } = builder.json
  const own = node.mesh ?? 0
  const isShared = nodes.some((other) => other !== node && other.mesh === own)
  const mesh = isShared ? meshes.push(structuredClone(meshes[own])) - 1 : own
  for (const { skin, primitives } of patches) {
    if (!skin) continue
    const slots = Uint16Array.from(skin.slots, (slot, at) => (skin.weights[at] > 0 ? slot : 0))
    const JOINTS_0 = builder.addAccessor(slots, 'VEC4', { target: 'vertices' })
    const WEIGHTS_0 = builder.addAccessor(sharesOf(skin), 'VEC4', { target: 'vertices' })
    for (const index of primitives) {
      const primitive = meshes[mesh].primitives[index]
      dropSkinAttributes(primitive)
      Object.assign(primitive.attributes, { JOINTS_0, WEIGHTS_0 })
    }
  }
  return mesh
}

function dropSkinAttributes(primitive: GltfPrimitive): void {
  for (const attributes of [primitive.attributes, primitive.extensions?.KHR_draco_mesh_compression?.attributes ?? {}])
    for (const name of Object.keys(attributes)) if (SKIN_ATTRIBUTE.test(name)) Reflect.deleteProperty(attributes, name)
}

/** A skin that was replaced may list joints that are gone. */
function dropUnusedSkins({ json }: GltfBuilder): void {
  const users = (json.nodes ?? []).filter(({ skin }) => skin !== undefined)
  const used = [...new Set(users.map(({ skin = 0 }) => skin))].sort((a, b) => a - b)
  const { skins = [] } = json
  json.skins = used.length > 0 ? used.map((skin) => skins[skin]) : undefined
  for (const node of users) node.skin = used.indexOf(node.skin ?? 0)
}
