// Expressions that read as geometry. Each makes a new vector, so they are for work that is not done in a frame.

import { vec3 } from 'gl-matrix'
import { angleBetween, newVec3 } from './geometry.ts'
import { clamp } from './scalar.ts'
import type { Quat, Vec3 } from './types.ts'

type Input = Readonly<Vec3>

export const sum = (a: Input, b: Input): Vec3 => vec3.add(newVec3(), a, b) as Vec3
export const offset = (from: Input, to: Input): Vec3 => vec3.subtract(newVec3(), to, from) as Vec3
export const scaled = (vector: Input, factor: number): Vec3 => vec3.scale(newVec3(), vector, factor) as Vec3
export const midpoint = (a: Input, b: Input): Vec3 => scaled(sum(a, b), 0.5)
export const cross = (a: Input, b: Input): Vec3 => vec3.cross(newVec3(), a, b) as Vec3
/** A zero vector stays zero. */
export const unit = (vector: Input): Vec3 => vec3.normalize(newVec3(), vector) as Vec3
export const direction = (from: Input, to: Input): Vec3 => unit(offset(from, to))

/** How far `to` lies beyond `from` along a unit axis. */
export function distanceAlong(axis: Input, from: Input, to: Input): number {
  return vec3.dot(to, axis) - vec3.dot(from, axis)
}

/** In radians, whichever way along its line each vector points. */
export function angleBetweenLines(a: Input, b: Input): number {
  const radians = angleBetween(a, b)
  return Math.min(radians, Math.PI - radians)
}

/** The way to a point from the nearest point of the segment between two others. */
export function offsetFromSegment(point: Input, from: Input, to: Input): Vec3 {
  const axis = direction(from, to)
  const along = clamp(distanceAlong(axis, from, point), 0, vec3.distance(from, to))
  return offset(sum(from, scaled(axis, along)), point)
}

export const turned = (vector: Input, turn: Readonly<Quat>): Vec3 => vec3.transformQuat(newVec3(), vector, turn) as Vec3

/** The point that lies farthest in a direction. There must be at least one. */
export function farthestAlong(points: readonly Vec3[], direction: Readonly<Vec3>): Vec3 {
  return points.reduce((best, point) => (vec3.dot(point, direction) > vec3.dot(best, direction) ? point : best))
}

export function centreOf(points: readonly Vec3[]): Vec3 {
  const centre = newVec3()
  for (const point of points) vec3.scaleAndAdd(centre, centre, point, 1 / points.length)
  return centre
}
