// An actor's nodes as they were built in Rest mode. They are kept in the skeleton's order, so an index means the same in both.
import { LOCAL_SIZE } from '../math/affine.ts'
import type { Matrix } from '../math/matrix.ts'
import { remembered } from '../math/remembered.ts'
import { INFLUENCES, type Model } from '../rig/model.ts'
import type { Skeleton } from '../rig/skeleton.ts'
import type { Actor, AssetId, BuiltNode, Shape } from './document.ts'

export type Built = Pick<Actor, 'model' | 'build'>

/** How stored weights are laid out: a vertex of the node's mesh, then four ids, then their four weights. */
export const WEIGHT_ROW = { ids: 1, weights: 1 + INFLUENCES, size: 1 + 2 * INFLUENCES }

/** A file's skeleton and the one that was built from it. */
export interface Rebuilding {
  file: Model
  nodes: readonly BuiltNode[]
  skeleton: Skeleton
  /** By id. */
  indexOf: ReadonlyMap<number, number>
  /** From a node's space to the file's. Both take -1 for the file's space itself. */
  restBefore(id: number): Matrix
  restAfter(index: number): Matrix
}

/** The build that changes nothing. */
export function buildOfFile({ skeleton: { names, parents, restLocals, joints } }: Model): BuiltNode[] {
  const isJoint = new Set(joints)
  return names.map((name, id) => ({
    id,
    name,
    parent: parents[id] < 0 ? null : parents[id],
    local: Array.from(restLocals.subarray(id * LOCAL_SIZE, (id + 1) * LOCAL_SIZE)),
    kind: isJoint.has(id) ? 'joint' : 'other',
    shape: 'own',
    weights: [],
  }))
}

/** Depth first, with siblings as they come. A node that lies under itself, or under none that is there, is left out. */
export function inSkeletonOrder(nodes: readonly BuiltNode[]): BuiltNode[] {
  const children = new Map<number | null, BuiltNode[]>()
  for (const node of nodes) remembered(children, node.parent, () => []).push(node)
  const takeChildren = (id: number | null): BuiltNode[] => {
    const found = children.get(id) ?? []
    children.delete(id)
    return found.reverse()
  }
  const ordered: BuiltNode[] = []
  const waiting = takeChildren(null)
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    ordered.push(node)
    waiting.push(...takeChildren(node.id))
  }
  return ordered
}

/** Where the mesh of a node that has one comes from. */
export function shapeOf({ model, build }: Built, node: number): Shape {
  const { id = node, shape } = build?.[node] ?? {}
  return typeof shape === 'object' ? shape : { model, node: id, picture: null }
}

export function modelsUsedBy({ model, build }: Built): AssetId[] {
  const shapes = (build ?? []).flatMap(({ shape }) => (typeof shape === 'object' ? shape : []))
  return [...new Set([model, ...shapes.flatMap((shape) => [shape.model, shape.picture ?? model])])]
}
