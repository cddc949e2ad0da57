// The values of a hand's finger controls, from tracked joints or from a controller.
import { vec3 } from 'gl-matrix'
import { angleAbout, directionBetween, newVec3, X_AXIS } from '../../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { FingerRole } from '../../rig/controls.ts'
import { FINGER_NAMES, type Finger } from '../../rig/rig.ts'

/** In degrees. */
export type FingerBends = Record<FingerRole, number>
/** Each finger's joints from the knuckle to the tip, in the room. */
export type FingerJoints = Record<Finger['name'], Vec3[]>

const FIST_DEGREES = 80
const BEND_DEGREES = { least: -15, most: 95 }
/** How far the thumb's tip is from the little finger's knuckle, in lengths of the palm. */
const THUMB = { open: 1.3, closed: 0.5 }
/** Fingers that lie together still fan out a little. */
const RESTING_SPREAD_DEGREES = 3
const SPREAD_DEGREES = { least: -10, most: 30 }

const hinge = newVec3()
const along = newVec3()
const bone = newVec3()
const lastBone = newVec3()

export const newBends = (): FingerBends => ({ curl: 0, spread: 0, thumb: 0, index: 0, middle: 0, ring: 0, little: 0 })

/** The wrist has WebXR's axes: -Z toward the fingers, and Y out of the back of the hand. */
export function bendsOfJoints(out: FingerBends, joints: FingerJoints, wrist: Vec3, wristRotation: Quat): void {
  vec3.transformQuat(hinge, X_AXIS, wristRotation)
  vec3.transformQuat(along, vec3.set(along, 0, 0, -1), wristRotation)
  for (const name of FINGER_NAMES) if (name !== 'thumb') out[name] = bendOf(joints[name])
  // A thumb closes by swinging across the palm as much as by bending.
  const palms =
    vec3.distance(joints.thumb[joints.thumb.length - 1], joints.little[0]) / vec3.distance(wrist, joints.middle[0])
  const closed = (THUMB.open - palms) / (THUMB.open - THUMB.closed)
  out.thumb = clamp(closed * FIST_DEGREES, BEND_DEGREES.least, BEND_DEGREES.most)
  const thumbward = Math.sign(vec3.dot(vec3.subtract(bone, joints.index[0], joints.little[0]), hinge))
  const spread = (thumbward * (swingOf(joints.index) - swingOf(joints.little))) / 2 - RESTING_SPREAD_DEGREES
  out.spread = clamp(spread, SPREAD_DEGREES.least, SPREAD_DEGREES.most)
}

/** Each from 0 to 1. The trigger alone pinches, the grip alone points, and both make a fist. */
export function bendsOfController(out: FingerBends, trigger: number, grip: number): void {
  out.index = FIST_DEGREES * trigger
  out.middle = out.ring = out.little = FIST_DEGREES * grip
  out.thumb = FIST_DEGREES * Math.max(grip, trigger / 2)
}

/** The mean of its knuckles. They are taken one by one, as a fist's tips have turned by more than half a circle. */
function bendOf(joints: readonly Vec3[]): number {
  let radians = 0
  vec3.copy(lastBone, along)
  for (let i = 1; i < joints.length; i++) {
    directionBetween(bone, joints[i - 1], joints[i])
    radians -= angleAbout(lastBone, bone, hinge)
    vec3.copy(lastBone, bone)
  }
  return clamp(radians / RADIANS_PER_DEGREE / (joints.length - 1), BEND_DEGREES.least, BEND_DEGREES.most)
}

/** Degrees by which its first bone points to the side, however it is bent. */
function swingOf(joints: readonly Vec3[]): number {
  directionBetween(bone, joints[0], joints[1])
  return Math.asin(clamp(vec3.dot(bone, hinge), -1, 1)) / RADIANS_PER_DEGREE
}
