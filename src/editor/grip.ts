// How a hand takes hold of a prop: from above, with its palm on the top and its fingers over the far side.
import { quat, vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { across, newQuat, newVec3, turnBetween, turnFromAxes, unitAcross, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { centreOf, farthestAlong } from '../math/vectors.ts'
import { controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import type { PropBox } from './prop-box.ts'

/** In lengths of the hand. */
const BARE_PALM = 0.55
const FINGER_RADIUS = 0.04
const THICKEST_PALM = 0.16
const THICKEST_MITTEN = 0.35
/** In lengths of the arm. What goes on past this is something that the model has in its hand. */
const LONGEST_HAND = 0.6
const CURL_DEGREES = { least: 10, most: 70, step: 2 }

/** At rest, in scene axes and from the wrist. */
export function handOf({ rest }: ActorEvaluator, arm: Chain) {
  const { contactsFromEnd, upAtRest } = rest.soleOf(arm)
  const wrist = rest.pose.positionOf(endOf(arm), newVec3())
  const [shoulder, elbow] = arm.joints.map((node) => rest.pose.positionOf(node, newVec3()))
  const knuckles = fingersOf(arm).map(
    ({ joints }) => vec3.subtract(newVec3(), rest.pose.positionOf(joints[0], newVec3()), wrist) as Vec3,
  )
  const { forward, back } =
    knuckles.length > 0
      ? rest.knucklesOf(arm)
      : { forward: unitAcross(newVec3(), vec3.subtract(newVec3(), wrist, elbow) as Vec3, upAtRest), back: upAtRest }
  const reachAlong = (direction: Vec3): number =>
    vec3.dot(farthestAlong([newVec3(), ...contactsFromEnd], direction), direction)
  const armMetres = vec3.distance(shoulder, elbow) + vec3.distance(elbow, wrist)
  const metres = Math.min(reachAlong(forward), LONGEST_HAND * armMetres)
  const palmMetres = knuckles.length > 0 ? vec3.length(centreOf(knuckles)) : BARE_PALM * metres
  // Fingers that rest curled, and a thumb, lie lower than the palm does.
  const underMetres = Math.min(
    reachAlong(vec3.negate(newVec3(), back) as Vec3),
    (knuckles.length > 0 ? THICKEST_PALM : THICKEST_MITTEN) * metres,
  )
  return { forward, back, metres, palmMetres, underMetres }
}

const fingersOf = ({ fingers }: Chain): Chain['fingers'] => fingers.filter(({ name }) => name !== 'thumb')

export const canGrip = (arm: Chain): boolean => fingersOf(arm).length > 0

/** The place and turn of the arm's target. The hand comes square to the side of the prop that faces the shoulder. */
export function gripOf(character: ActorEvaluator, arm: Chain, box: PropBox): { position: Vec3; rotation: Quat } {
  const { forward, back, metres, palmMetres, underMetres } = handOf(character, arm)
  const shoulder = character.pose.positionOf(arm.joints[0], newVec3())
  const away = across(newVec3(), vec3.subtract(newVec3(), box.centre, shoulder) as Vec3, Y_AXIS)
  const heading = unitAcross(newVec3(), farthestAlong(box.normals, away), Y_AXIS)
  // Of something too deep to span, it takes the near edge.
  const toFarSide = box.metresAlong(heading)
  const toKnuckles = Math.min(toFarSide - FINGER_RADIUS * metres, metres - toFarSide)
  const position = vec3.scaleAndAdd(newVec3(), box.centre, heading, toKnuckles - palmMetres) as Vec3
  position[1] += box.metresAlong(Y_AXIS) + underMetres
  const rotation = turnBetween(
    newQuat(),
    turnFromAxes(newQuat(), forward, back),
    turnFromAxes(newQuat(), heading, Y_AXIS),
  )
  return { position, rotation: quat.normalize(rotation, rotation) as Quat }
}

/** The curl at which the ends of the fingers meet the prop. `pose` evaluates the scene again. */
export function curlRound(character: ActorEvaluator, arm: Chain, box: PropBox, pose: () => void): number {
  const curl = character.control(controlName('curl', arm)).value
  const radius = FINGER_RADIUS * handOf(character, arm).metres
  const gapAt = (degrees: number): number => {
    curl.hold([degrees])
    pose()
    const gaps = fingersOf(arm).map((finger) => box.metresTo(tipOf(character, finger.joints)))
    return gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length
  }
  const { least, most, step } = CURL_DEGREES
  let degrees = least
  // Fingers that are laid on the prop, or in it, first come out over its edge.
  while (degrees < most && gapAt(degrees) <= radius && gapAt(degrees + step) > gapAt(degrees)) degrees += step
  while (degrees < most && gapAt(degrees + step) > radius) degrees += step
  return degrees
}

/** Few skeletons have a joint there, so the last bone is taken to be most of the length of the one before. */
function tipOf({ pose, rest }: ActorEvaluator, joints: readonly number[]): Vec3 {
  const last = joints[joints.length - 1]
  const [before, end] = [pose.skeleton.parents[last], last].map((node) => rest.pose.positionOf(node, newVec3()))
  const turn = turnBetween(newQuat(), rest.pose.rotationOf(last, newQuat()), pose.rotationOf(last, newQuat()))
  const bone = vec3.transformQuat(end, vec3.subtract(end, end, before), turn)
  return vec3.scaleAndAdd(before, pose.positionOf(last, before), bone, 0.8) as Vec3
}
