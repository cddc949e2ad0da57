import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier'

export interface DenseMesh {
  triangles: Uint32Array
  positions: Float32Array
  /** For each vertex, its normal and then its place in the texture. */
  looks: Float32Array
}

const LOOK_WEIGHTS = [0.5, 0.5, 0.5, 1, 1]
const [LOOK_SIZE, UV_AT] = [LOOK_WEIGHTS.length, 3]
/** meshoptimizer's mark for a vertex on a seam that must stay one. */
const ON_SEAM = 2
/** An edge may meet another primitive's, so it is kept if that can be afforded. Cards of hair are nothing but edges. */
const TRIES: SimplifierFlags[][] = [['LockBorder'], ['Prune']]

/** At most `most` triangles, on the same vertices, which therefore keep their weights and morph targets. */
export async function simplify({ triangles, positions, looks }: DenseMesh, most: number): Promise<Uint32Array> {
  await MeshoptSimplifier.ready
  const firstThere = MeshoptSimplifier.generatePositionRemap(positions, 3)
  const differsFromFirst = (vertex: number, from: number): boolean => {
    for (let i = from; i < LOOK_SIZE; i++)
      if (looks[vertex * LOOK_SIZE + i] !== looks[firstThere[vertex] * LOOK_SIZE + i]) return true
    return false
  }
  // Some files give each triangle vertices of its own.
  const welded = triangles.map((vertex) => (differsFromFirst(vertex, 0) ? vertex : firstThere[vertex]))
  const seams = Uint8Array.from(firstThere, (_, vertex) => (differsFromFirst(vertex, UV_AT) ? ON_SEAM : 0))
  const mostCorners = Math.min(3 * most, welded.length)
  for (const flags of TRIES) {
    const [kept] = MeshoptSimplifier.simplifyWithAttributes(
      welded,
      positions,
      3,
      looks,
      LOOK_SIZE,
      LOOK_WEIGHTS,
      seams,
      mostCorners,
      1,
      // Even triangles bend better than long ones.
      ['Permissive', 'RegularizeLight', ...flags],
    )
    if (kept.length > 0 && kept.length <= mostCorners) return kept
  }
  return MeshoptSimplifier.simplifySloppy(welded, positions, 3, null, mostCorners, 1)[0]
}
