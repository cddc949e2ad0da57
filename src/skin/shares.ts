// The arithmetic of one vertex's weights.
import { INFLUENCES } from '../rig/model.ts'
import type { WeightTable } from '../rig/weight-table.ts'

/** By node. They add up to one, and may be any number until they are written. */
export type Shares = Map<number, number>

/** Less than this is rounding, and not worth one of a vertex's four places. */
export const LEAST_SHARE = 1e-4

export function sharesAt({ nodes, weights }: WeightTable, vertex: number): Shares {
  const shares: Shares = new Map()
  for (let at = vertex * INFLUENCES; at < (vertex + 1) * INFLUENCES; at++)
    if (weights[at] > 0) shares.set(nodes[at], weights[at])
  return shares
}

export function addShares(sum: Shares, shares: Shares, times: number): Shares {
  for (const [node, share] of shares) sum.set(node, (sum.get(node) ?? 0) + times * share)
  return sum
}

export function mixed(from: Shares, to: Shares, share: number): Shares {
  return addShares(addShares(new Map(), from, 1 - share), to, share)
}

/** Scales them in place to add up to one. */
export function normalised(shares: Shares): Shares {
  let total = 0
  for (const share of shares.values()) total += share
  for (const [node, share] of shares) shares.set(node, share / total)
  return shares
}

/** The others give way, or take up the rest, in proportion. Where there are none, the heir does, if there is one. */
export function withShare(shares: Shares, joint: number, share: number, heir: () => number | null): Shares {
  let others = 0
  for (const [node, each] of shares) if (node !== joint) others += each
  const result: Shares = new Map()
  if (others >= LEAST_SHARE) addShares(result, shares, (1 - share) / others)
  else if (share < 1) {
    const node = heir()
    if (node === null) return shares
    result.set(node, 1 - share)
  }
  return result.set(joint, share)
}

/** Keeps the four that rank highest, which without `rankOf` are the heaviest. */
export function writeShares(
  { nodes, weights }: WeightTable,
  vertex: number,
  shares: Shares,
  rankOf = (_node: number, share: number): number => share,
): void {
  const kept = [...shares].filter(([, share]) => share >= LEAST_SHARE)
  if (kept.length > INFLUENCES) kept.sort((a, b) => rankOf(...b) - rankOf(...a)).length = INFLUENCES
  const total = kept.reduce((sum, [, share]) => sum + share, 0)
  for (let i = 0; i < INFLUENCES; i++) {
    nodes[vertex * INFLUENCES + i] = (kept[i] ?? kept[0])[0]
    weights[vertex * INFLUENCES + i] = i < kept.length ? kept[i][1] / total : 0
  }
}
