import { remembered } from '../../math/remembered.ts'
import { sideKey, sidesOf, type Triangle } from './triangulate.ts'

/** Of the largest piece on its side of the cut. */
const MOST_CRUMB_SHARE = 0.1

interface Piece {
  /** Places in the list of triangles. */
  members: number[]
  area: number
  isInside: boolean
  isCut: boolean
}

/**
 * A shaky lasso makes small loops, and grazes what lies next to it. Such crumbs would float beside a part once it moved,
 * so each goes back to what it was cut from. Returns which triangles are inside then.
 */
export function withoutCrumbs(
  triangles: readonly Triangle[],
  areas: readonly number[],
  isInside: readonly boolean[],
  mostCrumbArea: number,
): boolean[] {
  const result = [...isInside]
  // One side after the other, as a crumb may lie in another.
  for (const side of [true, false]) {
    const pieces = piecesOf(triangles, areas, result).filter((piece) => piece.isInside === side)
    const mostArea = Math.min(mostCrumbArea, MOST_CRUMB_SHARE * Math.max(...pieces.map(({ area }) => area)))
    const crumbs = pieces.filter(({ area, isCut }) => isCut && area < mostArea)
    for (const at of crumbs.flatMap(({ members }) => members)) result[at] = !side
  }
  return result
}

function piecesOf(triangles: readonly Triangle[], areas: readonly number[], isInside: readonly boolean[]): Piece[] {
  const keys = triangles.map((corners) => sidesOf(corners).map(([a, b]) => sideKey(a, b)))
  const sharers = new Map<number, number[]>()
  for (const [at, own] of keys.entries()) for (const key of own) remembered(sharers, key, () => []).push(at)

  const pieces: Piece[] = []
  const unseen = new Set(triangles.keys())
  for (const first of unseen) {
    unseen.delete(first)
    const piece = { members: [first], area: 0, isInside: isInside[first], isCut: false }
    for (const at of piece.members) {
      piece.area += areas[at]
      for (const next of keys[at].flatMap((key) => sharers.get(key) ?? [])) {
        if (isInside[next] !== piece.isInside) piece.isCut = true
        else if (unseen.delete(next)) piece.members.push(next)
      }
    }
    pieces.push(piece)
  }
  return pieces
}
