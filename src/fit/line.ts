import { vec3 } from 'gl-matrix'
import { directionBetween } from '../math/geometry.ts'
import { best, wholeNumbers } from '../math/lists.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { between, centroid } from './blends.ts'

/** A limb whose middle lies this share of its length off the straight is bent there. */
const PLAIN_BEND_SHARE = 0.1

/** A line through one or more points. */
export class Line {
  readonly points: Vec3[]
  readonly length: number
  private readonly distances: number[] = [0]

  constructor(points: Vec3[]) {
    this.points = points
    for (let at = 1; at < points.length; at++) {
      this.distances.push(this.distances[at - 1] + vec3.distance(points[at - 1], points[at]))
    }
    this.length = this.distances[points.length - 1]
  }

  /** The point at a distance along it, or its nearer end. */
  at(distance: number): Vec3 {
    const { points, distances } = this
    const next = distances.findIndex((reached) => reached > distance)
    if (next <= 0) return [...points[next === 0 ? 0 : points.length - 1]]
    return between(
      points[next - 1],
      points[next],
      (distance - distances[next - 1]) / (distances[next] - distances[next - 1]),
    )
  }

  /** Where a line that runs downward first comes down to a height. */
  atHeight(y: number): Vec3 {
    const { points } = this
    const next = points.findIndex((point) => point[1] < y)
    if (next <= 0) return [...points[next === 0 ? 0 : points.length - 1]]
    return between(points[next - 1], points[next], (y - points[next - 1][1]) / (points[next][1] - points[next - 1][1]))
  }

  directionAt(index: number): Vec3 {
    const direction: Vec3 = [0, 1, 0]
    directionBetween(direction, this.at(this.distances[index] - 4), this.at(this.distances[index] + 4))
    return direction
  }

  /** Its ends stay. */
  smoothed(): Line {
    const { points } = this
    return new Line(
      points.map((point, at) => {
        const reach = Math.min(at, points.length - 1 - at, 2)
        return centroid(points.slice(at - reach, at + reach + 1)) ?? point
      }),
    )
  }

  /** The elbow or knee of a limb of some length: where it is plainly bent, or else at the usual share. */
  hinge(length: number, usualShare: number): Vec3 {
    const [root, end] = [this.at(0), this.at(length)]
    const lengthBy = (point: Vec3): number => vec3.distance(root, point) + vec3.distance(point, end)
    const corner = best(
      wholeNumbers(40, 60).map((percent) => this.at((length * percent) / 100)),
      lengthBy,
    )
    const offStraight = Math.sqrt(clamp(lengthBy(corner) ** 2 - vec3.squaredDistance(root, end), 0, Infinity)) / 2
    return offStraight > PLAIN_BEND_SHARE * length ? corner : this.at(usualShare * length)
  }
}
