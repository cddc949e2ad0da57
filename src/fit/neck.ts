import { best, total, wholeNumbers } from '../math/lists.ts'
import { clamp, smoothstep } from '../math/scalar.ts'
import { mix } from './blends.ts'
import type { FrontView } from './front-view.ts'
import type { Side } from './volume.ts'

export interface Neck {
  /** Where it leaves the shoulders. */
  baseY: number
  /** Where it meets the head. */
  topY: number
  isPlain: boolean
}

const LEAST_PLAIN_SCORE = 0.2
/** For a figure that shows no neck at all. */
const USUAL_SHARE_OF_HEIGHT = 0.76

/** The neck is a narrow place, with a head above it and shoulders, wider than they are deep, just below. */
export function findNeck(view: FrontView): Neck {
  const { volume } = view
  const { top } = volume
  const rows = wholeNumbers(0, top + 1)
  const widths = rows.map((y) => view.widthAt(y))
  const outs = wholeNumbers(0, volume.counts[0])
  const coveredAt = (side: Side, y: number): number => outs.filter((out) => view.girthAt(side, out, y) > 0).length
  const covered = rows.map((y) => 2 * Math.min(coveredAt(1, y), coveredAt(-1, y)))
  const bulks = rows.map((y) => widths[y] * view.girthAt(1, 0, y))
  const rowsBetween = (from: number, to: number): number[] => wholeNumbers(Math.max(from, 0), Math.min(to, top))
  const widest = (from: number, to: number): number => Math.max(...rowsBetween(from, to).map((y) => widths[y]))
  const midlines = rows.map((y) =>
    wholeNumbers(0, volume.counts[2]).filter((z) => volume.depthAt(volume.midX, y, z) > 0),
  )

  const placeAt = (y: number): { y: number; score: number; isPinched: boolean } => {
    // A waist has arms beside it, and a floating head has a neck of no width.
    const width = Math.max(mix(widths[y], covered[y], 0.5), 0.03 * top)
    const shoulders = widest(y - 0.13 * top, y)
    const stepBelow = clamp(Math.log(shoulders / width), 0, 1.1)
    const stepAbove = clamp(Math.log(widest(y + 0.04 * top, y + 0.1 * top) / width), -0.3, 0.6)
    // The brim of a hat is as deep as it is wide.
    const zs = rowsBetween(y - 0.13 * top, y).flatMap((row) => midlines[row])
    const isBroad = smoothstep(1, 1.5, shoulders / Math.max(Math.max(...zs) - Math.min(...zs), 1))
    const hasHead = smoothstep(0.004, 0.02, total(bulks.slice(y)) / total(bulks))
    const isHighEnough = smoothstep(0.3, 0.55, y / top)
    const score = (stepBelow * (0.3 + 0.7 * isBroad) + 1.5 * stepAbove * Math.min(1, 0.3 + stepBelow)) * hasHead
    return { y, score: score * (0.4 + 0.6 * isHighEnough) - (0.1 * width) / top, isPinched: stepAbove > 0.15 }
  }
  const places = wholeNumbers(0.33 * top, 0.92 * top).map(placeAt)
  const first = best(places, ({ score }) => score)
  // A slim waist over a wide skirt can outdo the neck above it.
  const higher = places.filter(
    ({ y, score, isPinched }) =>
      isPinched && y > first.y + 0.15 * top && score > 0.5 * first.score && widths[y] < widths[first.y],
  )
  const { y: narrowest, score } = best(higher, ({ score }) => score) ?? first
  if (!(score > LEAST_PLAIN_SCORE)) {
    return { baseY: USUAL_SHARE_OF_HEIGHT * top, topY: (USUAL_SHARE_OF_HEIGHT + 0.04) * top, isPlain: false }
  }
  let [baseY, topY] = [narrowest, narrowest]
  while (baseY > narrowest - 0.06 * top && widths[baseY - 1] < 1.4 * widths[narrowest] + 2) baseY--
  while (topY < narrowest + 0.03 * top && widths[topY + 1] < 1.2 * widths[narrowest] + 1) topY++
  return { baseY: baseY - 1, topY: Math.max(topY + 1, baseY + 0.03 * top), isPlain: true }
}
