// A mesh that is given a skin moves to the top of the scene.
import { localPartAt } from '../../math/affine.ts'
import type { Model } from '../../rig/model.ts'
import type { MeshPart } from '../../rig/parts.ts'
import type { Gltf, GltfNode } from './schema.ts'

/** Of the node that is made for a mesh whose own must stay where it is. */
const liftedNameOf = ({ skeleton }: Model, node: number): string => `${skeleton.names[node]} skin`

/** A skinned mesh belongs on a plain node at the top of the scene. Its own goes there unless it holds or moves others. */
export function liftMesh(json: Gltf, model: Model, { node }: MeshPart, lifted: number[]): GltfNode {
  const { nodes = [], animations = [] } = json
  const fileNode = model.fileNodes[node]
  const old = nodes[fileNode]
  // Its joints alone place a skin, but its node's sign says which way its triangles face.
  const scale = isMirrored(model, node) ? [-1, 1, 1] : undefined
  const channels = animations.flatMap((each) => each.channels).filter(({ target }) => target.node === fileNode)
  const isNeeded =
    old.children || model.skeleton.joints.includes(node) || channels.some(({ target }) => target.path !== 'weights')
  if (!isNeeded) {
    const parent = nodes[model.fileNodes[model.skeleton.parents[node]]]
    const siblings = parent?.children?.filter((child) => child !== fileNode)
    if (parent) parent.children = siblings?.length ? siblings : undefined
    lifted.push(fileNode)
    return Object.assign(old, { matrix: undefined, translation: undefined, rotation: undefined, scale })
  }
  const fresh = { name: liftedNameOf(model, node), mesh: old.mesh, weights: old.weights, scale }
  lifted.push(nodes.push(fresh) - 1)
  Object.assign(old, { mesh: undefined, weights: undefined })
  for (const { target } of channels) if (target.path === 'weights') target.node = nodes.length - 1
  return fresh
}

export function isMirrored({ skeleton: { parents, restLocals } }: Model, node: number): boolean {
  let sign = 1
  for (let each = node; each >= 0; each = parents[each])
    for (let axis = 0; axis < 3; axis++) sign *= Math.sign(restLocals[localPartAt(each, 'scale') + axis])
  return sign < 0
}

/** The node of the file that draws the mesh of one of the model's. */
export function meshNodeOf({ nodes = [] }: Gltf, model: Model, node: number): number {
  const own = model.fileNodes[node]
  return nodes[own].mesh === undefined ? nodes.findLastIndex(({ name }) => name === liftedNameOf(model, node)) : own
}
