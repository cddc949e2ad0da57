// Which way up a bare mesh is, and which way it faces.
import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, X_AXIS, Y_AXIS } from '../math/geometry.ts'
import { total, wholeNumbers } from '../math/lists.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { centerOfCell, type Solid } from '../skin/solid.ts'
import { centroid } from './blends.ts'
import type { Body } from './templates.ts'
import { Volume } from './volume.ts'

const quarterTurns = (axis: Readonly<Vec3>, count: number): Quat =>
  quat.setAxisAngle(newQuat(), axis, (count * Math.PI) / 2) as Quat

/** Each way to stand and to face has the evidence that it must outweigh. Y is up, or else Z or -Z. */
const TIPS = [
  { quarters: 0, doubt: 0 },
  { quarters: -1, doubt: 0.8 },
  { quarters: 1, doubt: 1.2 },
]
const SPINS = [
  { quarters: 0, doubt: 0 },
  { quarters: 2, doubt: 0.25 },
  { quarters: -1, doubt: 0.35 },
  { quarters: 1, doubt: 0.35 },
]
const STANCES = TIPS.flatMap((tip) =>
  SPINS.map((spin) => ({
    turn: quat.multiply(newQuat(), quarterTurns(Y_AXIS, spin.quarters), quarterTurns(X_AXIS, tip.quarters)) as Quat,
    doubt: tip.doubt + spin.doubt,
  })),
)
const SIDE_VIEWS = STANCES.slice(2, 4)
const LEAST_PLAIN_LEAD = 0.3

/** It fills one layer of cells, between two that are outside. */
export const isCutOut = ({ counts }: Solid): boolean => counts[2] === 3

/** The turn that stands a solid on Y, facing +Z. */
export function findStance(solid: Solid, body: Body): { turn: Quat; isPlain: boolean } {
  if (isCutOut(solid) && body === 'biped') return { turn: newQuat(), isPlain: true }
  const scoreOf = body === 'biped' ? bipedScore : quadrupedScore
  const [first, second] = (isCutOut(solid) ? SIDE_VIEWS : STANCES)
    .map(({ turn, doubt }) => ({ turn, score: scoreOf(new Volume(turned(solid, turn))) - doubt }))
    .sort((a, b) => b.score - a.score)
  return { turn: [...first.turn], isPlain: first.score - second.score > LEAST_PLAIN_LEAD }
}

function turned(solid: Solid, turn: Quat): Pick<Solid, 'counts' | 'isInside'> {
  const sides = vec3.transformQuat(newVec3(), solid.counts, turn) as Vec3
  const counts = sides.map((side) => Math.abs(Math.round(side))) as Vec3
  const centred: Solid = { ...solid, cellSize: 1, origin: solid.counts.map((count) => -count / 2) as Vec3 }
  const isInside = new Uint8Array(solid.isInside.length)
  const point = newVec3()
  const layerOf = (axis: number): number => Math.floor(point[axis] + counts[axis] / 2)
  solid.isInside.forEach((is, cell) => {
    if (!is) return
    vec3.transformQuat(point, centerOfCell(centred, cell, point), turn)
    isInside[(layerOf(2) * counts[1] + layerOf(1)) * counts[0] + layerOf(0)] = 1
  })
  return { counts, isInside }
}

class Cloud {
  readonly points: Vec3[]
  readonly middle: Vec3
  readonly top: number

  constructor(volume: Volume) {
    this.points = volume.cells.map((cell) => volume.pointOf(cell))
    this.middle = centroid(this.points) ?? newVec3()
    this.top = volume.top
  }

  /** The points between two shares of the height. */
  band(from: number, to: number): Vec3[] {
    return this.points.filter(([, y]) => y > from * this.top && y <= to * this.top + 1)
  }

  /** The logarithm of how much farther the points spread along one axis than along another. */
  stretch(axis: number, other: number): number {
    const spread = (along: number): number =>
      total(this.points.map((point) => (point[along] - this.middle[along]) ** 2 + 0.1))
    return Math.log(spread(axis) / spread(other)) / 2
  }
}

/** The share of the lowest rows that are thinner in the middle than on both sides, as they are where legs stand. */
function partedShare(volume: Volume, upTo: number): number {
  const rows = wholeNumbers(1, upTo * volume.top)
  const zs = wholeNumbers(0, volume.counts[2] - 1)
  const isParted = (y: number): boolean => {
    const columns = wholeNumbers(0, volume.counts[0] - 1).map(
      (x) => zs.filter((z) => volume.depthAt(x, y, z) > 0).length,
    )
    const [before, after] = [Math.floor(volume.midX), Math.ceil(volume.midX)]
    const sides = Math.min(Math.max(...columns.slice(0, before)), Math.max(...columns.slice(after + 1)))
    return Math.min(columns[before], columns[after]) < 0.8 * sides
  }
  return rows.filter(isParted).length / rows.length
}

/** A biped is symmetric, tall, wider than deep, and stands on two legs whose feet point forward. */
function bipedScore(volume: Volume): number {
  const cloud = new Cloud(volume)
  const soles = cloud.band(0, 0.025)
  const footprints = new Set(soles.map(([x, , z]) => volume.cellAt(x, 0, z)))
  const overFeet = cloud.band(0.07, 0.14).filter(([x, , z]) => footprints.has(volume.cellAt(x, 0, z)))
  const [feet, shins] = [soles, overFeet].map((points) => centroid(points) ?? cloud.middle)
  return (
    3 * volume.symmetry +
    1.2 * partedShare(volume, 0.25) +
    clamp(cloud.stretch(1, 2), -1, 0.7) +
    clamp(2 * cloud.stretch(1, 0), -1, 0) +
    0.6 * clamp(cloud.stretch(0, 2), -0.5, 0.5) +
    0.4 * clamp((feet[2] - shins[2]) / (0.025 * volume.top), -1, 1)
  )
}

/** A quadruped is symmetric, long, slung above its legs, and carries a thick head higher than its tail. */
function quadrupedScore(volume: Volume): number {
  const cloud = new Cloud(volume)
  const feet = cloud.band(0, 0.1)
  const [hindZ, frontZ] = [feet[0][2], feet[feet.length - 1][2]]
  const bulkOf = (points: Vec3[]): number => 1 + total(points.map((point) => volume.depthAt(...point) * point[1] ** 2))
  const [ahead, behind] = [
    cloud.points.filter(([, , z]) => z > frontZ - 0.2 * (frontZ - hindZ)),
    cloud.points.filter(([, , z]) => z < hindZ + 0.2 * (frontZ - hindZ)),
  ].map(bulkOf)
  return (
    3 * volume.symmetry +
    1.2 * partedShare(volume, 0.25) +
    clamp(cloud.stretch(2, 0), -1, 0.7) +
    clamp(cloud.stretch(2, 1), -1, 0.3) +
    clamp(4 * (cloud.middle[1] / volume.top - 0.5), -0.5, 0.3) +
    0.4 * clamp(Math.log(ahead / behind) / 0.6, -1, 1)
  )
}
