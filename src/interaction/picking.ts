// Which handle a point or a ray means. The nearest wins, and a knob wins over a ring. All is in scene space.

import { vec3 } from 'gl-matrix'
import { newVec3, rotateAbout, unitAcross } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { Handle, Ring } from './handle.ts'
import { type Ray, radiansOff } from './ray.ts'

export class HandlePick {
  handle: Handle | null = null
  /** The place on the handle that is meant. */
  readonly point = newVec3()
  /** How far off it is: metres from a point, radians from a ray. */
  miss = Number.POSITIVE_INFINITY
}

/** A ring is long and thin, and so counts as this many times as far off. */
const RING_HANDICAP = 2
const RING_STEPS = 96
/** A control that follows a point lies right on it, and it is the point that must be moved. */
const FOLLOWER_YIELD = 1e-4

const candidate = newVec3()
const offset = newVec3()

export function pickNear(handles: readonly Handle[], point: Readonly<Vec3>, out: HandlePick): HandlePick {
  clear(out)
  for (const handle of handles) {
    if (!handle.isShown || handle.isHeld) continue
    consider(out, handle, handle.position, vec3.distance(point, handle.position))
    const { ring } = handle
    if (!ring?.isWhole) continue
    unitAcross(offset, vec3.subtract(offset, point, ring.centre) as Vec3, ring.axis)
    vec3.scaleAndAdd(candidate, ring.centre, offset, ring.radius)
    consider(out, handle, candidate, vec3.distance(point, candidate) * RING_HANDICAP)
  }
  return out
}

export function pickAlongRay(handles: readonly Handle[], ray: Ray, out: HandlePick): HandlePick {
  clear(out)
  for (const handle of handles) {
    if (!handle.isShown || handle.isHeld) continue
    consider(out, handle, handle.position, radiansOff(ray, handle.position))
    if (!handle.ring?.isWhole || leastRadiansOff(ray, handle.ring) * RING_HANDICAP >= out.miss) continue
    for (let step = 1; step < RING_STEPS; step++) {
      pointOnRing(candidate, handle.ring, (2 * Math.PI * step) / RING_STEPS)
      consider(out, handle, candidate, radiansOff(ray, candidate) * RING_HANDICAP + RING_YIELD_RADIANS)
    }
  }
  return out
}

/** So that a ray a little off a knob still takes the knob, though a ring passes right under it. */
const RING_YIELD_RADIANS = 0.005

function pointOnRing(out: Vec3, ring: Ring, radians: number): void {
  vec3.scaleAndAdd(out, ring.centre, rotateAbout(out, ring.spoke, ring.axis, radians), ring.radius)
}

/** No point of a ring is nearer to a ray than the ball round it is. */
function leastRadiansOff(ray: Ray, { centre, radius }: Ring): number {
  const metres = vec3.distance(ray.origin, centre)
  return metres > radius ? radiansOff(ray, centre) - Math.asin(radius / metres) : 0
}

function clear(pick: HandlePick): void {
  pick.handle = null
  pick.miss = Number.POSITIVE_INFINITY
}

function consider(pick: HandlePick, handle: Handle, point: Readonly<Vec3>, plainMiss: number): void {
  const miss = handle.fastening === 'follow' ? plainMiss + FOLLOWER_YIELD : plainMiss
  if (miss >= pick.miss) return
  pick.handle = handle
  pick.miss = miss
  vec3.copy(pick.point, point)
}
