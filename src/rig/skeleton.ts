/**
 * Every node of a model's scene, depth first: a parent comes before its children, and a subtree is one run of indices.
 * Saved rigs refer to nodes by these indices, so the order is part of the project format.
 */
export interface Skeleton {
  /** The file's own names, made unique. */
  names: readonly string[]
  /** -1 for a node at the top. */
  parents: Int32Array
  /** One past each node's last descendant. */
  subtreeEnds: Int32Array
  /** A local transform for each node, in the file's own units. */
  restLocals: Float64Array
  /** The nodes that a person would call joints, in order. The others carry meshes or only group things. */
  joints: readonly number[]
}

export function subtreeEndsOf(parents: Int32Array): Int32Array {
  const ends = parents.map((_, node) => node + 1)
  for (let node = parents.length - 1; node >= 0; node--) {
    if (parents[node] >= 0) ends[parents[node]] = Math.max(ends[parents[node]], ends[node])
  }
  return ends
}

/** Whether `node` is `ancestor` or lies under it. */
export function isWithin(skeleton: Skeleton, node: number, ancestor: number): boolean {
  return node >= ancestor && node < skeleton.subtreeEnds[ancestor]
}

/** The children of -1 are the top nodes. */
export function childrenOf(skeleton: Skeleton, node: number): number[] {
  const { subtreeEnds } = skeleton
  const end = node < 0 ? subtreeEnds.length : subtreeEnds[node]
  const children: number[] = []
  for (let child = node + 1; child < end; child = subtreeEnds[child]) children.push(child)
  return children
}

/** The lowest node that holds all of the nodes, or -1. */
export function commonAncestor(skeleton: Skeleton, nodes: readonly number[]): number {
  let ancestor = nodes[0]
  while (ancestor >= 0 && !nodes.every((node) => isWithin(skeleton, node, ancestor))) {
    ancestor = skeleton.parents[ancestor]
  }
  return ancestor
}

/** Every node from `first` down to `last`, both included. `last` lies under `first`. */
export function pathBetween({ parents }: Skeleton, first: number, last: number): number[] {
  const path = [last]
  for (let node = last; node > first; node = parents[node]) path.push(parents[node])
  return path.reverse()
}

/** The nearest joint that a node lies under. */
export function jointAbove({ parents, joints }: Skeleton, node: number): number | null {
  let above = parents[node]
  while (above >= 0 && !joints.includes(above)) above = parents[above]
  return above < 0 ? null : above
}
