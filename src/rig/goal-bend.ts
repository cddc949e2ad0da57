import { vec3 } from 'gl-matrix'
import { across, angleAbout, directionBetween, newVec3, rotateAbout } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'

/** A goal whose direction has less than this share across the limb's axis (about 15°) starts to lose its say. */
const NEAR_AXIS = 0.25
/** Off the natural plane and off the level, as those are the planes in which limbs most often sweep past a goal. */
const DETOUR_RADIANS = 0.7
const DETOUR_WIDTH = 0.16

const towardGoal = newVec3()
const detour = newVec3()

/**
 * The angle about the axis, in radians, from the natural bend to the goal.
 * A goal on the axis names no direction, so near it the joint is led round the outside instead of flipping.
 */
export function swivelToGoal(
  rootInScene: Readonly<Vec3>,
  axisInScene: Readonly<Vec3>,
  naturalBendInScene: Readonly<Vec3>,
  goalInScene: Readonly<Vec3>,
  outwardSense: 1 | -1,
): number {
  directionBetween(vec3.zero(towardGoal) as Vec3, rootInScene, goalInScene)
  across(towardGoal, towardGoal, axisInScene)
  const doubt = 1 - smoothstep(0, NEAR_AXIS, vec3.length(towardGoal))
  rotateAbout(detour, naturalBendInScene, axisInScene, outwardSense * DETOUR_RADIANS)
  vec3.scaleAndAdd(towardGoal, towardGoal, detour, doubt * DETOUR_WIDTH)
  return angleAbout(naturalBendInScene, towardGoal, axisInScene)
}
