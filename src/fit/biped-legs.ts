import { Y_AXIS } from '../math/geometry.ts'
import { best, median, total, wholeNumbers } from '../math/lists.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { centroid, mix } from './blends.ts'
import type { FrontView } from './front-view.ts'
import { Line } from './line.ts'
import { centred, centreLine, type Region } from './paths.ts'
import { BOTH_SIDES, type Side } from './volume.ts'

export interface Hips {
  y: number
  /** The highest row in which the legs are two. It is 0 where they never are. */
  crotchY: number
  /** False where a skirt hides them, or the legs are one lump. */
  arePlain: boolean
}

export interface Leg {
  hip: Vec3
  knee: Vec3
  ankle: Vec3
  toes: Vec3 | null
  /** From the hip to the sole. */
  line: Line
}

/** How far above the ground a foot is sought, over the height of the hips. */
const FOOT_SHARE = 0.06

/** The hips lie just above where the legs part, unless that is too low to believe. */
export function findHips(view: FrontView, neckY: number): Hips {
  const rows = wholeNumbers(1, 0.7 * neckY)
  const votes = rows.map((y) => (isParted(view, y, neckY) ? 1 : -1))
  const crotchY = best([0, ...rows], (y) => total(votes.slice(0, y)))
  // The larger the head, the shorter the legs.
  const usualY = neckY * mix(0.42, 0.6, smoothstep(0.5, 0.84, neckY / (neckY + headHeight(view, neckY))))
  const seenY = crotchY + 0.06 * neckY
  const trust = smoothstep(0.68, 0.95, seenY / usualY)
  return { y: Math.min(mix(usualY, seenY, trust), 0.68 * neckY), crotchY, arePlain: trust > 0.5 }
}

/** A head is not much taller than it is wide. The rest is a hat, or something held up. */
function headHeight(view: FrontView, neckY: number): number {
  const widths = wholeNumbers(neckY, view.volume.top)
    .map((y) => view.widthAt(y))
    .filter((width) => width > 0)
  return Math.min(widths.length, 1.5 * median(widths))
}

/** Legs that touch still have a groove between them. */
function isParted(view: FrontView, y: number, neckY: number): boolean {
  const inMiddle = Math.min(...BOTH_SIDES.map((side) => view.girthAt(side, 0, y)))
  const girthOf = (side: Side): number =>
    Math.max(...wholeNumbers(0, Math.min(view.runAt(side, y), 0.16 * neckY)).map((out) => view.girthAt(side, out, y)))
  return inMiddle <= 0.72 * Math.min(...BOTH_SIDES.map(girthOf))
}

export function findLeg(view: FrontView, hips: Hips, side: Side): Leg {
  const { volume } = view
  const region: Region = (x, y) => volume.outward(side, x) >= 0 && y <= hips.y + 1
  const pelvis = view.spineAt(1.08 * hips.y)
  const foot = footOf(view, hips, side, region)
  // A gown hides the feet, which stand under the hips.
  if (hips.crotchY === 0) foot[2] = pelvis[2]
  const halfWidth = median(wholeNumbers(hips.y, 1.15 * hips.y).map((y) => view.runAt(side, y)))
  const traced = centreLine(volume, [volume.xAt(side, Math.round(halfWidth / 3)), hips.y, pelvis[2]], foot, region)
  // Within a skirt, the middle of the solid is not the middle of a leg.
  const seen = traced.points.filter(([, y]) => y < Math.min(hips.crotchY, 0.85 * hips.y))
  const thigh = seen[0] ?? foot

  const thighOut = side * (thigh[0] - volume.midX)
  const hipOut = Math.max(Math.min(thighOut * 0.95, Math.max(0.65 * halfWidth, 0.6 * thighOut)), 0.05 * hips.y)
  const hip: Vec3 = [volume.midX + side * hipOut, hips.y, hips.arePlain ? mix(pelvis[2], thigh[2], 0.3) : pelvis[2]]
  const line = new Line([hip, ...(seen.length > 0 ? seen : [foot])])

  const radius = Math.min(volume.depthAt(...line.at(0.82 * line.length)), 0.18 * hips.y)
  const ankleAt = line.length - Math.max(1.2 * radius - FOOT_SHARE * hips.y, 0.04 * hips.y)
  const [low, shin] = [line.at(ankleAt), line.at(ankleAt - radius)]
  // The line runs on toward the middle of the foot, but the ankle is under the shin.
  const ankle: Vec3 = [mix(low[0], shin[0], 0.5), low[1], shin[2]]
  const toAnkle = new Line([...wholeNumbers(0, ankleAt - radius).map((distance) => line.at(distance)), ankle])
  const toes = hips.crotchY > 0 ? toesOf(view, ankle, radius, region) : null
  return { hip, knee: toAnkle.hinge(toAnkle.length, 0.49), ankle, toes, line }
}

/** The thickest place in a low row. */
function footOf(view: FrontView, hips: Hips, side: Side, region: Region): Vec3 {
  const { volume } = view
  const outs = wholeNumbers(0, volume.counts[0] / 2)
  const hasLeg = (y: number): boolean => outs.some((out) => view.girthAt(side, out, y) > 0)
  const y = wholeNumbers(1 + FOOT_SHARE * hips.y, hips.y).find(hasLeg) ?? 1
  const thickest = Math.max(...outs.map((out) => view.girthAt(side, out, y)))
  // The nearest of the thick things, as a staff or a shield may stand beside it.
  const first = outs.find((out) => view.girthAt(side, out, y) >= 0.7 * thickest) ?? 0
  const point = view.pointAt(side, first, y) ?? [volume.xAt(side, 1), y, view.spineAt(y)[2]]
  return centred(volume, centred(volume, point, Y_AXIS, region), Y_AXIS, region)
}

/** The ball of a foot that reaches well forward of its ankle. */
function toesOf({ volume }: FrontView, ankle: Vec3, legRadius: number, region: Region): Vec3 | null {
  const y = Math.max(1, 0.4 * ankle[1])
  const xs = wholeNumbers(ankle[0] - 1.5 * legRadius, ankle[0] + 1.5 * legRadius)
  const middleAt = (z: number): Vec3 | null =>
    centroid(
      xs.map((x): Vec3 => [x, y, z]),
      (point) => (region(...point) ? volume.depthAt(...point) : 0),
    )
  let length = 0
  while (middleAt(ankle[2] + length + 1)) length++
  return length > 1.6 * legRadius ? middleAt(ankle[2] + 0.65 * length) : null
}
