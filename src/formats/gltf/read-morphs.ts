import { LIMITS } from '../../document/limits.ts'
import type { Morph } from '../../rig/model.ts'
import { FileFault } from '../file-fault.ts'
import { uniqueNames } from '../unique-names.ts'
import type { Hierarchy } from './hierarchy.ts'
import { type Gltf, type GltfMesh, itemAt } from './schema.ts'

/** Many nodes can share a mesh, so a small file can ask for any number. */
const MOST_MORPHS = 200_000

export const morphCountOf = ({ primitives }: GltfMesh): number =>
  primitives.reduce((most, { targets = [] }) => Math.max(most, targets.length), 0)

/** The morph targets of each node's mesh, if it is drawn. Nameless ones are numbered through the file, so that no two seem akin. */
export function readMorphs({ meshes }: Gltf, { nodes, sceneNodeCount }: Hierarchy): Morph[][] {
  let total = 0
  return nodes.map((node, at) => {
    if (node.mesh === undefined || at >= sceneNodeCount) return []
    const mesh = itemAt(meshes, node.mesh, 'mesh')
    const length = mesh.primitives.some(({ attributes }) => 'POSITION' in attributes) ? morphCountOf(mesh) : 0
    total += length
    if (total > MOST_MORPHS) throw new FileFault(`it has more morph targets than the limit of ${MOST_MORPHS}`)
    const given = targetNamesOf(mesh)
    const names = Array.from({ length }, (_, target) => {
      const name = given[target]
      return typeof name === 'string' && name
        ? name.slice(0, LIMITS.nameLength)
        : `Morph ${total - length + target + 1}`
    })
    const weights = node.weights ?? mesh.weights
    return uniqueNames(names).map((name, target) => ({ name, restWeight: weights?.[target] ?? 0 }))
  })
}

/** Names are only a custom of exporters, so anything may be there. VRM 0.x has them on the primitives. */
function targetNamesOf(mesh: GltfMesh): unknown[] {
  const lists = [mesh, ...mesh.primitives].map(({ extras }) => (extras as { targetNames?: unknown })?.targetNames)
  return lists.find(Array.isArray) ?? []
}
