// The one shape that figures are made of: ellipses strung along an axis, rounded off at each end.
import { vec3 } from 'gl-matrix'
import { CubicInterpolant } from 'three'
import { newVec3, unitAcross } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'

export interface Frame {
  origin: Vec3
  along: Vec3
  side: Vec3
  front: Vec3
}

/** An ellipse in a frame, in metres: where it is, and how far it reaches to the sides, the back and the front. */
export type Section = [along: number, side: number, halfWidth: number, back: number, front: number]

/** Roughly the distance to the surface, negative inside. It may answer Infinity for more than `cutoff`. */
export type Loft = (point: Vec3, cutoff: number) => number

/** `side` is `along` × `front`, so an upright frame that faces +Z has its side at +X. */
export function frameAt(origin: Vec3, direction: Vec3, facing: Vec3): Frame {
  const along = vec3.normalize(newVec3(), direction) as Vec3
  const front = unitAcross(newVec3(), facing, along)
  return { origin, along, front, side: vec3.cross(newVec3(), along, front) as Vec3 }
}

export function pointIn(frame: Frame, along: number, side: number, front: number): Vec3 {
  const point: Vec3 = [...frame.origin]
  vec3.scaleAndAdd(point, point, frame.along, along)
  vec3.scaleAndAdd(point, point, frame.side, side)
  vec3.scaleAndAdd(point, point, frame.front, front)
  return point
}

/** The first and last sections are its very ends. Each is rounded off over the length of its cap. */
export function loft(frame: Frame, capMetres: [start: number, end: number], sections: Section[]): Loft {
  const first = sections[0][0]
  const last = sections[sections.length - 1][0]
  const stations = Float64Array.from(sections, ([along]) => along)
  const spline = new CubicInterpolant(stations, Float64Array.from(sections.flatMap((section) => section.slice(1))), 4)
  const radius = Math.max(
    ...sections.map(([, side, halfWidth, back, front]) => Math.max(Math.abs(side) + halfWidth, -back, front)),
  )

  return (point, cutoff) => {
    // The estimate runs short beside a steep taper, so the quick rejection leaves a margin.
    const margin = 2 * Math.max(cutoff, 0)
    const along = offsetAlong(point, frame.origin, frame.along)
    if (along < first - margin || along > last + margin) return Infinity
    const side = offsetAlong(point, frame.origin, frame.side)
    const front = offsetAlong(point, frame.origin, frame.front)
    if (Math.max(Math.abs(side), Math.abs(front)) > radius + margin) return Infinity

    const intoCap = along - clamp(along, first + capMetres[0], last - capMetres[1])
    const profile = spline.evaluate(clamp(along, first, last))
    return ellipsoidDistance(
      intoCap,
      side - profile[0],
      front - (profile[3] + profile[2]) / 2,
      capMetres[intoCap < 0 ? 0 : 1],
      profile[1],
      (profile[3] - profile[2]) / 2,
    )
  }
}

export function ellipsoid(frame: Frame, along: number, side: number, front: number): Loft {
  return loft(
    frame,
    [along, along],
    [-along, along].map((end) => [end, 0, side, -front, front]),
  )
}

/** A slice across a frame's axis, which marks a ring on the skin that it passes through. */
export function band(frame: Frame, along: number, widthMetres: number, radius: number): Loft {
  const faces = [along - widthMetres / 2, along + widthMetres / 2]
  return loft(
    frame,
    [1e-5, 1e-5],
    faces.map((face) => [face, 0, radius, -radius, radius]),
  )
}

function offsetAlong(point: Vec3, origin: Vec3, axis: Vec3): number {
  return (point[0] - origin[0]) * axis[0] + (point[1] - origin[1]) * axis[1] + (point[2] - origin[2]) * axis[2]
}

/** The implicit function over its slope: exact on the surface, and close near it. */
function ellipsoidDistance(x: number, y: number, z: number, radiusX: number, radiusY: number, radiusZ: number): number {
  const u = x / radiusX
  const v = y / radiusY
  const w = z / radiusZ
  const level = Math.sqrt(u * u + v * v + w * w)
  const slope = Math.sqrt((u / radiusX) ** 2 + (v / radiusY) ** 2 + (w / radiusZ) ** 2)
  return slope > 0 ? (level * (level - 1)) / slope : -Math.min(radiusX, radiusY, radiusZ)
}
