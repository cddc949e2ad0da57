// Which place on a motion path a pointer means.
import { vec3 } from 'gl-matrix'
import type { PathPoint } from '../../editor/motion-path.ts'
import { across, newVec3 } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Reach } from './tool.ts'

/** In reaches. A key is taken from this near, even where the line is nearer. */
const ON_KEY = 0.6
/** In reaches. A thin line that caught as widely as a knob would leave no room beside it. */
const ON_LINE = 0.6
const ON_LINE_OVER_GIZMO = 0.2
/** In reaches. This near to a knob, the handle always wins. */
const ON_KNOB = 0.6
/** In reaches for each second. Where a path runs over itself, the moment nearest the playhead is meant. */
const TIME_HANDICAP = 0.02

export interface PathPick {
  point: PathPoint
  isNear: boolean
}

/** Writes how a point lies from the pointer, in reaches. */
type Measure = (out: Vec3, point: Readonly<Vec3>) => Vec3

const [start, step] = [newVec3(), newVec3()]

export function pickOnPath(points: readonly PathPoint[], reach: Reach, playhead: number): PathPick | null {
  const { point: hand, ray, metres, radians } = reach
  const touching: Measure | null =
    hand && ((out, point) => vec3.scale(out, vec3.subtract(out, point, hand), 1 / metres) as Vec3)
  const pointing: Measure | null =
    ray && radians > 0
      ? (out, point) => {
          const ahead = vec3.dot(vec3.subtract(out, point, ray.origin), ray.direction)
          return vec3.scale(out, across(out, out, ray.direction), 1 / (Math.max(ahead, 1e-6) * radians)) as Vec3
        }
      : null
  for (const measure of [touching, pointing]) {
    const point = measure && nearestTo(measure, points, reach, playhead)
    if (point) return { point, isNear: measure === touching }
  }
  return null
}

function nearestTo(measure: Measure, points: readonly PathPoint[], reach: Reach, playhead: number): PathPoint | null {
  const knobMiss = reach.handle ? vec3.length(measure(start, reach.handle.position)) : Infinity
  if (knobMiss <= ON_KNOB) return null
  let found: PathPoint | null = null
  let least = Infinity
  const isBest = (miss: number, most: number, time: number): boolean => {
    const score = miss + TIME_HANDICAP * Math.abs(time - playhead)
    // What lies right under a knob is no nearer than the knob.
    if (miss > most || miss > knobMiss - ON_KNOB / 2 || score >= least) return false
    least = score
    return true
  }
  for (const point of points)
    if (point.isKey && isBest(vec3.length(measure(start, point.position)), ON_KEY, point.time)) found = point
  if (found) return found

  const onLine = reach.isOverGizmo ? ON_LINE_OVER_GIZMO : ON_LINE
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]]
    vec3.subtract(step, measure(step, to.position), measure(start, from.position))
    const share = clamp(-vec3.dot(start, step) / (vec3.squaredLength(step) || 1), 0, 1)
    const time = from.time + share * (to.time - from.time)
    if (!isBest(vec3.length(vec3.scaleAndAdd(start, start, step, share)), onLine, time)) continue
    found = { time, position: vec3.lerp(newVec3(), from.position, to.position, share) as Vec3, isKey: false }
  }
  return found
}
