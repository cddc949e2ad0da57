import type { Hierarchy } from './hierarchy.ts'
import { type Gltf, type GltfNode, itemAt } from './schema.ts'

const isMesh = (node: GltfNode): boolean => node.mesh !== undefined
const isEquipment = (node: GltfNode): boolean =>
  node.camera !== undefined || node.extensions?.KHR_lights_punctual !== undefined

/** The nodes that a person would call joints, in order. `namedJoints` count as a skin's do. */
export function findJoints(json: Gltf, hierarchy: Hierarchy, namedJoints: Iterable<number>): number[] {
  const { nodes, parents, nodesByFileNode } = hierarchy
  const skinJoints = new Set(namedJoints)
  for (const { joints } of json.skins ?? []) {
    for (const joint of joints) {
      itemAt(json.nodes, joint, 'node')
      skinJoints.add(nodesByFileNode[joint])
    }
  }
  const isBelowJoint = nodes.map(() => false)
  const isAboveJoint = nodes.map(() => false)
  for (const [node, parent] of parents.entries()) {
    isBelowJoint[node] = parent >= 0 && (isBelowJoint[parent] || skinJoints.has(parent))
  }
  for (let node = nodes.length - 1; node >= 0; node--) {
    if (parents[node] >= 0 && (isAboveJoint[node] || skinJoints.has(node))) isAboveJoint[parents[node]] = true
  }

  // A robot may have skinned hands and be rigid for the rest, so it is the greater part that decides.
  const all = [...nodes.keys()]
  const meshes = all.filter((node) => isMesh(nodes[node]))
  const loose = meshes.filter((node) => nodes[node].skin === undefined && !isBelowJoint[node] && !skinJoints.has(node))
  const isRigid = !all.some((node) => skinJoints.has(node)) || loose.length > meshes.length / 2
  const parts = isRigid ? rigidParts(json, hierarchy) : new Set<number>()

  return all.filter((node) => {
    if (skinJoints.has(node)) return true
    if (!isBelowJoint[node]) return parts.has(node)
    return isAboveJoint[node] || !(isMesh(nodes[node]) || isEquipment(nodes[node]))
  })
}

/** Every node but cameras, lights, and a mesh that is only the shape of the empty node above it. */
function rigidParts(json: Gltf, { nodes, parents, fileNodes }: Hierarchy): Set<number> {
  const channels = (json.animations ?? []).flatMap((animation) => animation.channels)
  const animated = new Set(channels.map(({ target }) => (target.path === 'weights' ? undefined : target.node)))
  const meshChildCounts = new Int32Array(nodes.length)
  for (const [node, parent] of parents.entries()) if (parent >= 0 && isMesh(nodes[node])) meshChildCounts[parent]++

  const isPart = (node: number): boolean => {
    const parent = parents[node]
    if (nodes[node].children?.length) return true
    if (isEquipment(nodes[node]) || nodes[node].skin !== undefined) return false
    const isShape = isMesh(nodes[node]) && parent >= 0 && !isMesh(nodes[parent]) && meshChildCounts[parent] === 1
    return !isShape || animated.has(fileNodes[node])
  }
  return new Set([...nodes.keys()].filter(isPart))
}
