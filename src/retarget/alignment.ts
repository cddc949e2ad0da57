// The turns that take one rest pose to another, so that a T, an A and a crouch all start from the same place.
import { quat } from 'gl-matrix'
import {
  angleBetween,
  newQuat,
  newVec3,
  shortestTurn,
  turnBetween,
  turnFromAxes,
  unitAcross,
} from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { turned } from '../math/vectors.ts'
import { boneOutOf } from '../rig/bone-direction.ts'
import { type Chain, endOf, FINGER_NAMES, type Finger } from '../rig/rig.ts'
import { hingeShownByClips } from '../rig/shown-hinge.ts'
import type { Body } from './body.ts'
import { type Bodies, type Pair, pairOf } from './pairs.ts'

/** Clips that bend a limb farther than this from where its rest pose says are believed instead. */
const MOST_HINGE_RADIANS = 40 * RADIANS_PER_DEGREE
/** Captures often have a thumb and a stub for the rest, which say nothing of the hand. */
const LEAST_FINGERS = 3

export type Limbs = readonly [theirs: Chain, ours: Chain]

const frameOf = (along: Readonly<Vec3>, aside: Readonly<Vec3>): Quat =>
  turnFromAxes(newQuat(), along, unitAcross(newVec3(), aside, along))

const alignmentOf = ([theirs, ours]: readonly Quat[]): Quat => turnBetween(newQuat(), ours, theirs)

/** The upper and the lower bone, each with the hinge between them. */
function boneFramesOf(body: Body, chain: Chain): [Quat, Quat] {
  const limb = body.rest.limbOf(chain)
  const shown = hingeShownByClips(limb, body.model, body.actor.fileToScene)
  const isShown = shown && angleBetween(shown, limb.hingeInUpper) > MOST_HINGE_RADIANS
  const hinge = turned(isShown ? shown : limb.hingeInUpper, body.rest.pose.rotationOf(limb.upper, newQuat()))
  const [upper, lower] = [body.directionAtRest(limb.upper, limb.lower), body.directionAtRest(limb.lower, limb.end)]
  return [frameOf(upper, hinge), frameOf(lower, turned(hinge, shortestTurn(newQuat(), upper, lower)))]
}

/** A person's bones are laid along the other's. */
export function bonePairsOf(bodies: Bodies, limbs: Limbs): Pair[] {
  const frames = bodies.map((body, side) => boneFramesOf(body, limbs[side]))
  const [theirs, ours] = limbs
  return [0, 1].map((bone) =>
    pairOf(ours.joints[bone], theirs.joints[bone], alignmentOf(frames.map((each) => each[bone]))),
  )
}

/** By its knuckles where both hands have them, and otherwise as it rests on its forearm. */
export function handAlignmentOf(bodies: Bodies, arms: Limbs): Quat {
  const haveKnuckles = arms.every(({ fingers }) => fingers.length >= LEAST_FINGERS)
  return alignmentOf(
    bodies.map((body, side) => {
      const arm = arms[side]
      if (haveKnuckles) return frameOf(body.rest.knucklesOf(arm).forward, body.rest.knucklesOf(arm).back)
      // With the arms held out, palms face down.
      const forearm = body.directionAtRest(arm.joints[1], endOf(arm))
      const outward: Vec3 = [arm.side === 'right' ? -1 : 1, 0, 0]
      return frameOf(forearm, turned([0, 1, 0], shortestTurn(newQuat(), outward, forearm)))
    }),
  )
}

/** A finger that the motion lacks goes with its nearest neighbour. */
export function fingerPairsOf([source, target]: Bodies, [theirs, ours]: Limbs, hand: Readonly<Quat>): Pair[] {
  if (source.isCapture && theirs.fingers.length < LEAST_FINGERS) return []
  const placeOf = ({ name }: Finger): number => FINGER_NAMES.indexOf(name)
  return ours.fingers.flatMap((finger) => {
    const [leader] = theirs.fingers
      .filter(({ name }) => (name === 'thumb') === (finger.name === 'thumb'))
      .sort((a, b) => Math.abs(placeOf(a) - placeOf(finger)) - Math.abs(placeOf(b) - placeOf(finger)))
    if (!leader) return []
    return finger.joints.map((node, i, { length }) => {
      const from = leader.joints[length > 1 ? Math.round((i * (leader.joints.length - 1)) / (length - 1)) : 0]
      const along = turned(boneOutOf(node, target.rest.pose), hand)
      const swing = shortestTurn(newQuat(), along, boneOutOf(from, source.rest.pose))
      return pairOf(node, from, quat.multiply(newQuat(), swing, hand) as Quat)
    })
  })
}
