import { vec3 } from 'gl-matrix'
import { directionBetween, newVec3 } from '../math/geometry.ts'
import { best, median, wholeNumbers } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { mix } from './blends.ts'
import type { Flank } from './flank.ts'
import type { FrontView } from './front-view.ts'
import { Line } from './line.ts'
import { centreLine, farthestFrom } from './paths.ts'
import type { Side, Volume } from './volume.ts'

/** From the shoulder to the fingertips, over the height of the neck. */
const ARM_LENGTHS = { stump: 0.08, least: 0.36, usual: 0.5, mostAlone: 0.75, most: 1.2 }
/** A hand lies out to the side. What lies far below is more often a hem, and what lies far ahead a prop. */
const REACH_WEIGHTS: Vec3 = [1.8, 1, 0.6]
/** Along that length. */
const WRIST_SHARE = 0.75
/** From the shoulder to the wrist. */
const ELBOW_SHARE = 0.52

/** The line from a shoulder to the farthest point of the arm, or of what it holds. */
export function findArm(view: FrontView, side: Side, flank: Flank, hipsY: number, neckY: number): Line {
  const { volume } = view
  const root = rootOf(view, side, flank, [mix(hipsY, neckY, 0.6), neckY])
  const traced = centreLine(volume, root, farthestFrom(volume, root, flank.beyond, REACH_WEIGHTS), flank.beyond)
  if (traced.length < ARM_LENGTHS.stump * neckY)
    return new Line([root, [root[0], root[1] - ARM_LENGTHS.least * neckY, root[2]]])
  const reach = Math.min(traced.length, ARM_LENGTHS.usual * neckY)
  const radius = median(
    wholeNumbers(0.1 * reach, 0.5 * reach).map((distance) => volume.depthAt(...traced.at(distance))),
  )

  const clear = Math.min(Math.max(1.5 * radius, 0.12 * reach), 0.3 * reach)
  const inward: Vec3 = [-side, 0, 0]
  directionBetween(inward, traced.at(clear + 0.22 * reach), traced.at(clear))
  const isPastShoulder = (point: Vec3): boolean => {
    const isUnderSkin = volume.depthAt(...point) > 0 && volume.runFrom(point, 1, 1) + 1 < radius
    const isTooHigh = inward[1] > 0.3 && (isUnderSkin || point[1] > neckY - 0.7 * radius)
    return isTooHigh || volume.outward(side, point[0]) < 0.94 * flank.chestOut
  }
  // The arm's own line is lost where it joins the trunk, so the upper arm is carried on inward from a clear place.
  const way = wholeNumbers(0, 4 * (clear + 2 * radius)).map(
    (quarters) => vec3.scaleAndAdd(newVec3(), traced.at(clear), inward, quarters / 4) as Vec3,
  )
  const shoulder = way.find(isPastShoulder) ?? way[way.length - 1]
  return new Line([shoulder, ...wholeNumbers(clear + 1, traced.length + 1).map((distance) => traced.at(distance))])
}

/** The highest thick place just beyond the chest. */
function rootOf(view: FrontView, side: Side, { chestOut, beyond }: Flank, [fromY, toY]: number[]): Vec3 {
  const { volume } = view
  const [, y, z] = view.spineAt(toY)
  const zs = wholeNumbers(z - 0.1 * toY, z + 0.1 * toY)
  const spots = wholeNumbers(chestOut + 1, chestOut + 1 + 0.04 * toY)
    .flatMap((out) => wholeNumbers(fromY, toY).flatMap((y) => zs.map((z): Vec3 => [volume.xAt(side, out), y, z])))
    .filter((spot) => volume.depthAt(...spot) > 0 && beyond(...spot))
  const scoreOf = (spot: Vec3): number => volume.depthAt(...spot) + 0.25 * spot[1] - 0.15 * Math.abs(spot[2] - z)
  return best(spots, scoreOf) ?? [volume.xAt(side, chestOut), mix(fromY, y, 0.5), z]
}

/** Arms are of one length, so where two differ, one holds something or is partly hidden. */
export function armLength(arms: Line[], neckY: number): { length: number; isPlain: boolean } {
  const [shorter, longer] = arms.map(({ length }) => length).sort((a, b) => a - b)
  const length = best([shorter, longer], (given) => -Math.abs(Math.log(given / (ARM_LENGTHS.usual * neckY))))
  const doAgree = shorter > 0.88 * longer
  if (length > (doAgree ? ARM_LENGTHS.most : ARM_LENGTHS.mostAlone) * neckY)
    return { length: ARM_LENGTHS.usual * neckY, isPlain: false }
  return { length, isPlain: doAgree && length > ARM_LENGTHS.least * neckY }
}

/** The wrist is the narrowest place near where wrists usually are. */
export function jointsOfArm(volume: Volume, arm: Line, wholeLength: number): [Vec3, Vec3, Vec3] {
  const length = Math.min(wholeLength, arm.length)
  const girthAt = (share: number): number =>
    [-1, 0, 1].reduce((sum, step) => sum + volume.depthAt(...arm.at(share * length + step)), 0)
  const shares = wholeNumbers(66, 84).map((percent) => percent / 100)
  const wrist =
    length *
    best(shares, (share) => {
      const flare = Math.max(...[0.04, 0.08, 0.12].map((on) => girthAt(share + on))) / (girthAt(share) + 1)
      return Math.max(flare, 1) - 40 * (share - WRIST_SHARE) ** 2
    })
  return [arm.at(0), arm.hinge(wrist, ELBOW_SHARE), arm.at(wrist)]
}
