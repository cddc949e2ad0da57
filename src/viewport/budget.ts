// A headset has 80 draw calls and 750,000 triangles an eye. This is the actors' part, and how they divide it.
import type { BufferGeometry } from 'three'
import { isGlass, materialsOf, type Piece, passesOf, trianglesOf } from './pieces.ts'

/** For one eye, with half of the shadow pass. */
export interface Cost {
  calls: number
  triangles: number
  morphBytes: number
}

/** The rest is for panels, controllers, handles, onion skins and the viewfinder. */
export const ACTORS_BUDGET: Cost = { calls: 20, triangles: 360_000, morphBytes: 96e6 }
/** The one shadow map serves both eyes. */
export const SHADOW_SHARE = 0.5
/** three keeps four floats for each vertex of each target, for places and again for normals. */
const BYTES_A_MORPHED_VERTEX = 16

const MEASURES = ['calls', 'triangles', 'morphBytes'] as const

export const sumOf = <Item>(items: readonly Item[], numberOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + numberOf(item), 0)

export const morphBytesOf = ({ morphAttributes }: BufferGeometry): number =>
  BYTES_A_MORPHED_VERTEX * sumOf(Object.values(morphAttributes).flat(), ({ count }) => count)

export function costOf(pieces: readonly Piece[]): Cost {
  const drawsOf = ({ mesh }: Piece): number => passesOf(materialsOf(mesh)) + SHADOW_SHARE * materialsOf(mesh).length
  return {
    calls: sumOf(pieces, drawsOf),
    triangles: sumOf(pieces, (piece) => drawsOf(piece) * trianglesOf(piece.mesh) * piece.mesh.count),
    morphBytes: sumOf(pieces, ({ mesh }) => morphBytesOf(mesh.geometry)),
  }
}

const isWithin = (cost: Cost, most: Cost): boolean => MEASURES.every((name) => cost[name] <= most[name])

/** For each actor, what it must be brought down to, or null if it can be drawn as it is. */
export function allowancesOf(actors: readonly (readonly Piece[])[], budget: Cost): (Cost | null)[] {
  const costs = actors.map(costOf)
  const [calls, triangles, morphBytes] = MEASURES.map((name) =>
    shareOut(
      costs.map((cost) => cost[name]),
      budget[name],
    ),
  )
  return actors.map((pieces, at) => {
    const share = { calls: calls[at], triangles: triangles[at], morphBytes: morphBytes[at] }
    return isWithin(costs[at], share) && !pieces.some(({ mesh }) => materialsOf(mesh).some(isGlass)) ? null : share
  })
}

/** Shares go by the root of each need, so small needs are met in full, and a large one still gets the most. */
export function shareOut(needs: readonly number[], budget: number): number[] {
  const shares = [...needs]
  let [left, roots] = [budget, sumOf(needs, Math.sqrt)]
  for (const at of [...needs.keys()].sort((a, b) => needs[a] - needs[b])) {
    const root = Math.sqrt(needs[at])
    if (root > 0) shares[at] = Math.min(needs[at], (left * root) / roots)
    left -= shares[at]
    roots -= root
  }
  return shares
}
