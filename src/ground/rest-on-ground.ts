import { quat, vec3 } from 'gl-matrix'
import { NO_TURN, newQuat, newVec3, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import { clamp, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Sole } from '../rig/sole.ts'
import { Footprint } from './footprint.ts'
import type { Ground } from './ground.ts'

/** In limb lengths above the end. What is higher is a table top or a roof. */
export const HIGHEST_STEP = 0.5
/** The clearance, in limb lengths, over which the slope is let go. */
const RESTING_CLEARANCE = 0.01
const FREE_CLEARANCE = 0.18
/** How squarely the sole faces down, as a cosine, where it starts to take the slope and where it takes all of it. */
const FACING = { foot: { from: 0.1, to: 0.5 }, hand: { from: 0.4, to: 0.85 } }

type Underside = Pick<Sole, 'type' | 'upAtRest' | 'contactsFromEnd'>

const footprint = new Footprint()
const soleUp = newVec3()
const slopeNormal = newVec3()
const tilt = newQuat()

/**
 * Moves the end up or down and tilts it, in place, so that it lies on the ground or clear of it. With a
 * `standingLevel`, its lift above that level is kept over lower ground. Without one, it is only ever pushed up.
 */
export function restOnGround(
  sole: Underside,
  ground: Ground,
  reachMetres: number,
  standingLevel: number | null,
  targetInScene: Vec3,
  turnInScene: Quat,
): void {
  const fromLevel = Math.max(targetInScene[1], 0) + HIGHEST_STEP * reachMetres
  footprint.measure(sole.contactsFromEnd, targetInScene, turnInScene, ground, fromLevel)
  const mostClearance = standingLevel === null ? Infinity : Math.max(footprint.lowestInScene - standingLevel, 0)
  const clearance = Math.min(-footprint.depthMetres, mostClearance)
  const restingShare = 1 - smoothstep(RESTING_CLEARANCE * reachMetres, FREE_CLEARANCE * reachMetres, clearance)

  if (tiltToSlope(sole, restingShare, turnInScene)) {
    footprint.measure(sole.contactsFromEnd, targetInScene, turnInScene, ground, fromLevel)
  }
  const rise = clamp(0, footprint.depthMetres, footprint.depthMetres + mostClearance)
  if (Number.isFinite(rise)) targetInScene[1] += rise
}

/** Returns whether it changed the turn. */
function tiltToSlope(sole: Underside, restingShare: number, turnInScene: Quat): boolean {
  vec3.transformQuat(soleUp, sole.upAtRest, turnInScene)
  const share = restingShare * smoothstep(FACING[sole.type].from, FACING[sole.type].to, soleUp[1])
  if (!(share > 0)) return false
  // A foot keeps its own pitch against the slope, as in a heel strike. A hand lies flat.
  shortestTurn(tilt, sole.type === 'foot' ? Y_AXIS : soleUp, footprint.slopeNormal(slopeNormal))
  if (tilt[3] === 1) return false
  quat.normalize(tilt, quat.lerp(tilt, NO_TURN, tilt, share))
  quat.multiply(turnInScene, tilt, turnInScene)
  return true
}
