// Which way fingers close and part. It is found from where their joints are, as their axes may lie any way.
import { vec3 } from 'gl-matrix'
import { across, newQuat, newVec3, unitAcross, unrotate } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { centreOf } from '../math/vectors.ts'
import { boneOutOf } from './bone-direction.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { type Chain, endOf, FINGER_NAMES, type Finger } from './rig.ts'

/** A right-handed turn about an axis, by a share of the control's angle. */
export interface Knuckle {
  node: number
  axisInParent: Vec3
  share: number
}

export interface Knuckles {
  curl: Map<Finger['name'], Knuckle[]>
  spread: Knuckle[]
  /** At rest, in scene axes: toward the knuckles, and out of the back of the hand. */
  forward: Vec3
  back: Vec3
}

/** A thumb bends about half as far as a finger does. */
const THUMB_SHARE = 0.5
/** How far a thumb closes across the palm, for each step that it goes out from it. */
const THUMB_ACROSS = 1.2
/** In hand lengths: knuckles nearer than this do not show how the palm lies. */
const LEAST_PALM_WIDTH = 0.05
/** The share of the hand's own direction in a finger's, which says nothing when it rests pointing at the palm. */
const HAND_SHARE = 0.2

/** `backOfHandInScene` is asked only of a hand whose fingers do not show it. */
export function knucklesOf(arm: Chain, restPose: PoseBuffer, backOfHandInScene: () => Readonly<Vec3>): Knuckles {
  const fingers = FINGER_NAMES.flatMap((name) => arm.fingers.filter((finger) => finger.name === name))
  const others = fingers.filter(({ name }) => name !== 'thumb')
  const wrist = restPose.positionOf(endOf(arm), newVec3())
  const fromWrist = (node: number): Vec3 =>
    vec3.subtract(newVec3(), restPose.positionOf(node, newVec3()), wrist) as Vec3
  const row = others.length > 1 ? others : fingers
  const bases = row.map(({ joints }) => fromWrist(joints[0]))
  const toKnuckles = centreOf(others.length > 0 ? bases.slice(-others.length) : bases)
  const forward = vec3.normalize(newVec3(), toKnuckles) as Vec3

  // With the arms held out and the palms down, thumbs point forward.
  const handedness = arm.side === 'right' ? -1 : 1
  const thumbward = across(newVec3(), vec3.subtract(newVec3(), bases[0], bases[bases.length - 1]) as Vec3, forward)
  if (vec3.length(thumbward) < LEAST_PALM_WIDTH * vec3.length(toKnuckles))
    vec3.scale(thumbward, vec3.cross(thumbward, forward, backOfHandInScene()), handedness)
  unitAcross(thumbward, thumbward, forward)
  const partingAxis = vec3.cross(newVec3(), forward, thumbward) as Vec3
  const palm = vec3.scale(newVec3(), partingAxis, handedness) as Vec3

  const knuckle = (node: number, axisInScene: Vec3, share: number): Knuckle => ({
    node,
    axisInParent: unrotate(newVec3(), axisInScene, restPose.parentRotationOf(node, newQuat())),
    share,
  })
  const curl = fingers.map(({ name, joints }): [Finger['name'], Knuckle[]] => {
    const along = vec3.scaleAndAdd(newVec3(), boneOutOf(joints[0], restPose), forward, HAND_SHARE)
    const closing = vec3.scaleAndAdd(newVec3(), palm, thumbward, name === 'thumb' ? -THUMB_ACROSS : 0)
    const hinge = vec3.normalize(along, vec3.cross(along, along, closing)) as Vec3
    return [name, joints.map((node) => knuckle(node, hinge, name === 'thumb' ? THUMB_SHARE : 1))]
  })
  const spread = fingers.map((finger) => {
    const fanned = others.length > 1 ? 1 - (2 * others.indexOf(finger)) / (others.length - 1) : 0
    return knuckle(finger.joints[0], partingAxis, finger.name === 'thumb' ? 1 : fanned)
  })
  return { curl: new Map(curl), spread, forward, back: vec3.negate(newVec3(), palm) as Vec3 }
}
