import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { type Gltf, type GltfNode, itemAt } from './schema.ts'

/** The file's nodes in the skeleton's order. */
export interface Hierarchy {
  nodes: GltfNode[]
  parents: Int32Array
  fileNodes: Int32Array
  /** For each node of the file, its place in this order, or -1. */
  nodesByFileNode: Int32Array
  /** The scene's nodes come first. The rest are there because a skin in the scene has joints among them. */
  sceneNodeCount: number
}

export function readHierarchy(json: Gltf): Hierarchy {
  const nodesInFile = json.nodes ?? []
  const tops = topsOf(nodesInFile)
  const nodesByFileNode = new Int32Array(nodesInFile.length).fill(-1)
  const fileNodes: number[] = []
  const parents: number[] = []
  const visit = (fileNode: number, parent: number): void => {
    const node = fileNodes.push(fileNode) - 1
    nodesByFileNode[fileNode] = node
    parents.push(parent)
    for (const child of new Set(nodesInFile[fileNode].children)) visit(child, node)
  }
  const addTreeOf = (fileNode: number): void => {
    const top = itemAt(tops, fileNode, 'node')
    if (nodesByFileNode[top] < 0) visit(top, -1)
  }

  const scene = json.scenes?.length ? itemAt(json.scenes, json.scene ?? 0, 'scene') : { nodes: tops }
  for (const fileNode of scene.nodes ?? []) addTreeOf(fileNode)
  // A VRM animation need not put the nodes that it names in a scene.
  if (json.extensions?.VRMC_vrm_animation) tops.forEach(addTreeOf)
  const sceneNodeCount = fileNodes.length
  if (sceneNodeCount === 0) throw new FileFault('its scene is empty')
  for (const skin of new Set(fileNodes.map((fileNode) => nodesInFile[fileNode].skin))) {
    if (skin !== undefined) for (const joint of itemAt(json.skins, skin, 'skin').joints) addTreeOf(joint)
  }
  return {
    nodes: fileNodes.map((fileNode) => nodesInFile[fileNode]),
    parents: Int32Array.from(parents),
    fileNodes: Int32Array.from(fileNodes),
    nodesByFileNode,
    sceneNodeCount,
  }
}

/** Those of the file's nodes that KHR_node_visibility hides, with all that is under them. */
export function hiddenNodesOf({ nodes = [] }: Gltf): Set<number> {
  const hidden = new Set([...nodes.keys()].filter((at) => nodes[at].extensions?.KHR_node_visibility?.visible === false))
  for (const fileNode of hidden) for (const child of nodes[fileNode].children ?? []) hidden.add(child)
  return hidden
}

/** The top of each node's tree. It refuses anything that is not a forest of modest depth. */
function topsOf(nodes: readonly GltfNode[]): number[] {
  const label = (node: number): string => `node ${nodes[node].name ? quoted(nodes[node].name) : node}`
  const parents = new Int32Array(nodes.length).fill(-1)
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      itemAt(nodes, child, 'node')
      if (parents[child] >= 0 && parents[child] !== parent) {
        throw new FileFault(`${label(child)} has two parents, ${label(parents[child])} and ${label(parent)}`)
      }
      parents[child] = parent
    }
  }
  return nodes.map((_, node) => {
    let top = node
    for (let depth = 1; parents[top] >= 0; depth++) {
      top = parents[top]
      if (depth < LIMITS.hierarchyDepth) continue
      if (isOwnAncestor(parents, top)) throw new FileFault(`its nodes form a cycle: ${label(top)} lies under itself`)
      throw new FileFault(`its nodes are nested deeper than the limit of ${LIMITS.hierarchyDepth}`)
    }
    return top
  })
}

function isOwnAncestor(parents: Int32Array, node: number): boolean {
  let ancestor = parents[node]
  for (let steps = 0; steps < parents.length && ancestor >= 0 && ancestor !== node; steps++)
    ancestor = parents[ancestor]
  return ancestor === node
}
