import { groupsOf } from './groups.ts'
import { nextCorner } from './mesh.ts'

/** For each edge, the first that joins the same two vertices, and for that one, how many do. */
export interface Edges {
  firsts: Int32Array
  uses: Int32Array
}

export function edgesOf(corners: Uint32Array, vertexCount: number): Edges {
  const latestFrom = new Int32Array(vertexCount).fill(-1)
  const earlier = new Int32Array(corners.length)
  const highEnds = corners.map((vertex, edge) => Math.max(vertex, corners[nextCorner(edge)]))
  const uses = new Int32Array(corners.length)
  const firsts = earlier.map((_, edge) => {
    const lowEnd = Math.min(corners[edge], corners[nextCorner(edge)])
    let first = latestFrom[lowEnd]
    while (first >= 0 && highEnds[first] !== highEnds[edge]) first = earlier[first]
    if (first < 0) {
      earlier[edge] = latestFrom[lowEnd]
      latestFrom[lowEnd] = first = edge
    }
    uses[first]++
    return first
  })
  return { firsts, uses }
}

/** The triangles, each wound like most of those it is joined to. A mirrored half is often wound the other way. */
export function woundAlike(corners: Uint32Array, { firsts, uses }: Edges): Uint32Array {
  const frontOf = (edge: number) => 2 * Math.floor(edge / 3)
  const sides = groupsOf(frontOf(corners.length), (join) => {
    firsts.forEach((first, edge) => {
      if (first === edge || uses[first] !== 2) return
      const flip = corners[first] === corners[edge] ? 1 : 0
      join(frontOf(first), frontOf(edge) + flip)
      join(frontOf(first) + 1, frontOf(edge) + 1 - flip)
    })
  })
  const fronts = new Int32Array(sides.count)
  for (let first = 0; first < corners.length; first += 3) fronts[sides.groupOf[frontOf(first)]]++
  const wound = corners.slice()
  for (let first = 0; first < corners.length; first += 3) {
    const front = sides.groupOf[frontOf(first)]
    const back = sides.groupOf[frontOf(first) + 1]
    if ((fronts[back] - fronts[front] || back - front) > 0) wound.subarray(first, first + 3).reverse()
  }
  return wound
}
