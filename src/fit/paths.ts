// Ways through a volume. They may cross air at a price, as the pieces of a figure need not touch.

import { vec3 } from 'gl-matrix'
import { wholeNumbers } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { BLOCK_STEPS } from '../skin/grid.ts'
import { centroid, mix } from './blends.ts'
import { Line } from './line.ts'
import type { Volume } from './volume.ts'

/** The part of space that a limb is sought in. */
export type Region = (x: number, y: number, z: number) => boolean
const ANYWHERE: Region = () => true

const STEPS = BLOCK_STEPS.map(([x, y, z]) => ({ x, y, z, length: Math.hypot(x, y, z) })).filter(
  ({ length }) => length > 0,
)
const MOST_AIR_CELLS = 6

interface Visit {
  point: Vec3
  before: Visit | null
  length: number
  /** How much of that length lies outside. */
  air: number
}

/** Dijkstra's search, with costs rounded so that a list of buckets serves as its queue. */
function* spread(volume: Volume, from: Vec3, region: Region, costOf: (depth: number) => number): Generator<Visit> {
  const start: Visit = { point: from.map(Math.round) as Vec3, before: null, length: 0, air: 0 }
  const leastCosts = new Int32Array(volume.depths.length).fill(2 ** 30)
  const steps = STEPS.filter(({ x, z }) => !(x && volume.isFlatAlong(0)) && !(z && volume.isFlatAlong(2)))
  const buckets: Visit[][] = [[start]]
  for (let cost = 0; cost < buckets.length; cost++) {
    for (const visit of buckets[cost] ?? []) {
      const [fromX, fromY, fromZ] = visit.point
      if (cost > leastCosts[volume.cellAt(fromX, fromY, fromZ)]) continue
      yield visit
      for (const { x, y, z, length } of steps) {
        const cell = volume.cellAt(fromX + x, fromY + y, fromZ + z)
        if (cell < 0 || leastCosts[cell] <= cost) continue
        const depth = volume.depths[cell]
        const air = visit.air + (depth > 0 ? 0 : length)
        const nextCost = cost + Math.ceil(length * costOf(depth))
        if (air > MOST_AIR_CELLS || nextCost >= leastCosts[cell] || !region(fromX + x, fromY + y, fromZ + z)) continue
        leastCosts[cell] = nextCost
        buckets[nextCost] ??= []
        const point: Vec3 = [fromX + x, fromY + y, fromZ + z]
        buckets[nextCost].push({ point, before: visit, length: visit.length + length, air })
      }
    }
  }
}

/** The farthest point that can be reached, mostly as the crow flies, so that a way that doubles back loses. */
export function farthestFrom(volume: Volume, from: Vec3, region: Region, axisWeights: Vec3 = [1, 1, 1]): Vec3 {
  let [farthest, most] = [from, 0]
  for (const { point, length, air } of spread(volume, from, region, (depth) => (depth > 0 ? 5 : 25))) {
    const straight = Math.hypot(...axisWeights.map((weight, axis) => weight * (point[axis] - from[axis])))
    const distance = mix(straight, length, 0.3) - 4 * air
    if (distance > most && volume.depthAt(...point) > 0) [farthest, most] = [point, distance]
  }
  return farthest
}

/** The way between two points that keeps to the middle of the solid. It is straight where there is no way. */
export function centreLine(volume: Volume, from: Vec3, to: Vec3, region: Region): Line {
  const costOf = (depth: number): number => (depth > 0 ? 4 + 120 / (depth * Math.sqrt(depth)) : 200)
  for (const visit of spread(volume, from, region, costOf)) {
    if (vec3.distance(visit.point, to) > 0.9) continue
    const points: Vec3[] = []
    for (let at: Visit | null = visit; at; at = at.before) points.unshift(at.point)
    const rough = new Line(points).smoothed()
    return new Line(rough.points.map((point, at) => centred(volume, point, rough.directionAt(at), region))).smoothed()
  }
  return new Line([from, to])
}

/** Slides a point across a unit axis, to the middle of the limb that it lies in. */
export function centred(volume: Volume, point: Vec3, axis: Readonly<Vec3>, region: Region): Vec3 {
  let centre = point
  for (let round = 0; round < 3; round++) {
    const [x, y, z] = centre
    const radius = Math.min(1.4 * volume.depthAt(x, y, z) + 1.5, 12)
    const section = pointsAround(
      centre,
      radius,
      (dx, dy, dz) => Math.abs(dx * axis[0] + dy * axis[1] + dz * axis[2]) < 0.8,
    )
    const middle = centroid(section, (at) => (region(...at) ? volume.depthAt(...at) : 0))
    if (!middle) break
    centre = vec3.scaleAndAdd(middle, middle, axis, vec3.dot(point, axis) - vec3.dot(middle, axis)) as Vec3
  }
  return centre
}

/** The centres of the cells in a ball whose offsets from its centre pass a test. */
export function pointsAround(centre: Vec3, radius: number, isKept: Region = ANYWHERE): Vec3[] {
  const points: Vec3[] = []
  const [xs, ys, zs] = centre.map((at) => wholeNumbers(at - radius, at + radius))
  for (const z of zs) {
    for (const y of ys) {
      for (const x of xs) {
        const dx = x - centre[0]
        const dy = y - centre[1]
        const dz = z - centre[2]
        if (dx * dx + dy * dy + dz * dz <= radius * radius && isKept(dx, dy, dz)) points.push([x, y, z])
      }
    }
  }
  return points
}
