import { vec3 } from 'gl-matrix'
import { across, angleAbout, newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Ring } from './handle.ts'
import type { Ray } from './ray.ts'

/** Nearer the axis than this share of the radius, a point says little about direction, and is heeded less. */
const HUB_SHARE = 0.3
/** A ring seen more edge-on than this has no plane worth aiming at. */
const LEAST_FACING = 0.35

const spoke = newVec3()

/** Adds up how far a point has gone round a ring, through any number of turns. Points are in scene space. */
export class RingDial {
  degrees: number
  private readonly ring: Ring
  private readonly lastSpoke = newVec3()

  constructor(ring: Ring, degrees: number, point: Readonly<Vec3>) {
    this.ring = ring
    this.degrees = degrees
    this.restartAt(point)
  }

  restartAt(point: Readonly<Vec3>): void {
    across(this.lastSpoke, vec3.subtract(spoke, point, this.ring.centre) as Vec3, this.ring.axis)
  }

  moveTo(point: Readonly<Vec3>): number {
    const { centre, axis, radius } = this.ring
    across(spoke, vec3.subtract(spoke, point, centre) as Vec3, axis)
    const trust = smoothstep(0, HUB_SHARE * radius, Math.min(vec3.length(spoke), vec3.length(this.lastSpoke)))
    this.degrees += (trust * angleAbout(this.lastSpoke, spoke, axis)) / RADIANS_PER_DEGREE
    vec3.copy(this.lastSpoke, spoke)
    return this.degrees
  }
}

/** The normal of the plane in which a ray drags round a ring: the ring's own, unless that is seen edge-on. */
export function dialPlaneNormal(ring: Ring, ray: Ray): Vec3 {
  return [...(Math.abs(vec3.dot(ring.axis, ray.direction)) > LEAST_FACING ? ring.axis : ray.direction)]
}
