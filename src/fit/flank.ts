// Where the trunk, head and leg end on one side, so that what lies beyond can be taken for the arm.

import { best, median, total, wholeNumbers } from '../math/lists.ts'
import { clamp } from '../math/scalar.ts'
import type { Hips, Leg } from './biped-legs.ts'
import { mix } from './blends.ts'
import type { FrontView } from './front-view.ts'
import type { Region } from './paths.ts'
import type { Side } from './volume.ts'

export interface Flank {
  /** How far out the trunk reaches at the shoulder. */
  chestOut: number
  /** False where no arm shows, and the edge of the body is taken for one. */
  isPlain: boolean
  beyond: Region
}

/** The trunk's share of the width of a figure whose arms are pressed to its sides. */
const TRUNK_SHARE = 0.62
const LEAST_LEAP = 1.2

export function findFlank(view: FrontView, side: Side, hips: Hips, leg: Leg, neckY: number): Flank {
  const { volume } = view
  const rows = wholeNumbers(0, volume.top + 1)
  const edges = rows.map((y) => {
    if (y > neckY) return Math.min(view.runAt(side, y), view.runAt(side > 0 ? -1 : 1, y) + 2)
    return edgeOf(view, side, y, y < hips.y ? Math.round(volume.outward(side, leg.line.atHeight(y)[0])) : 0)
  })

  const isApart = rows.map((y) =>
    wholeNumbers(edges[y] + 1, edges[y] + 0.25 * neckY).some((out) => view.girthAt(side, out, y) > 1),
  )
  const seenArmpitY = findArmpit(edges, isApart, hips.y, neckY)
  const isPlain = seenArmpitY !== null
  const armpitY = seenArmpitY ?? Math.round(0.8 * hips.y)
  const underArm = isPlain ? median(edges.slice(Math.round(armpitY - 0.04 * neckY), armpitY + 1)) : Infinity
  const withArm = median(edges.slice(Math.round(mix(hips.y, neckY, 0.5)), Math.ceil(neckY)))
  const chestOut = armpitY < mix(hips.y, neckY, 0.4) ? Math.min(underArm, TRUNK_SHARE * withArm) : underArm
  for (let y = armpitY; y <= neckY; y++) {
    edges[y] = isPlain ? mix(underArm, chestOut, Math.min(1, (2 * (y - armpitY)) / (neckY - armpitY))) : chestOut
  }

  // A thick or raised arm reaches the rows of the jaw.
  const jawY = Math.min(Math.round(1.12 * neckY), volume.top)
  for (let y = Math.floor(neckY) + 1; y < jawY; y++) edges[y] = Math.min(edges[y], Math.max(chestOut, edges[jawY]))

  // Going down, the edge leaps out where a hanging arm touches the body again.
  for (let y = armpitY - 1; y > 0 && isPlain; y--) {
    const above = edges[y + 1]
    const isUnderArm = isApart[y + 1] && view.girthAt(side, Math.round(mix(above, edges[y], 0.6)), y + 1) > 0
    if (edges[y] <= above + 2 || !isUnderArm) continue
    edges[y] = above + 0.2
    isApart[y] = true
  }

  const spines = rows.map((y) => view.spineAt(clamp(y, hips.y, neckY))[2])
  const halfDepth = 1.4 * median(wholeNumbers(hips.y, neckY).map((y) => view.girthAt(1, 0, y)))
  const lowestY = isPlain ? 0.15 * hips.y : armpitY
  const beyond: Region = (x, y, z) => {
    const out = volume.outward(side, x)
    const ahead = z - spines[Math.round(y)]
    const isOnBack = ahead < -halfDepth && out < 2 * chestOut
    const isHeldForward = ahead > halfDepth + 0.05 * neckY && y > hips.y && y < neckY
    return y > lowestY && out > 0 && !isOnBack && (out >= edges[Math.round(y)] || isHeldForward)
  }
  return { chestOut, isPlain, beyond }
}

/** Going up, the edge leaps out where the arm joins: under the shoulder, or at the elbow or hand of a pressed arm. */
function findArmpit(edges: number[], isApart: boolean[], hipsY: number, neckY: number): number | null {
  const span = Math.max(3, Math.round(0.04 * neckY))
  const leapAt = (y: number): number => {
    const [below, above] = [edges.slice(Math.max(y - span, 0), y + 1), edges.slice(y + 1, y + span + 1)]
    return Math.min(...below) > 0 ? total(above) / span / (Math.max(...below) + 1) : 0
  }
  const upper = wholeNumbers(mix(hipsY, neckY, 0.4), neckY - 2)
  const high = best(upper, leapAt)
  if (leapAt(high) > LEAST_LEAP) return high
  // An arm that is a piece of its own never joins.
  const apart = upper.filter((y) => isApart[y] && edges[y] > 0)
  if (apart.length > upper.length / 2) return apart[Math.floor(0.7 * apart.length)]
  const low = best(wholeNumbers(0.6 * hipsY, upper[0]), leapAt)
  return leapAt(low) > LEAST_LEAP ? low : null
}

/** The first gap in a row, or the first groove between two thick things. */
function edgeOf(view: FrontView, side: Side, y: number, fromOut: number): number {
  let [peak, groove, grooveOut] = [0, 0, fromOut]
  let out = fromOut
  for (; view.girthAt(side, out, y) > 0; out++) {
    const girth = view.girthAt(side, out, y)
    if (groove < 0.75 * peak && girth > groove + 0.7) return grooveOut + 1
    if (girth > peak) peak = groove = girth
    if (girth < groove) [groove, grooveOut] = [girth, out]
  }
  return out
}
