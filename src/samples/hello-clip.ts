// With its left hand on its hip, the mannequin dips, shifts its weight, waves and settles back. Every track ends as it began.
import { quat, vec3 } from 'gl-matrix'
import type { Command, Pose, Quat, Vec3 } from '../index.ts'
import { newQuat, newVec3, turnBetween, turnFromAxes } from '../math/geometry.ts'
import { WRIST } from './human/arm.ts'
import { mirroredPoint } from './sculpt/figure.ts'
import { frameAt } from './sculpt/loft.ts'

const LOOP_SECONDS = 4

type HipsPose = [shift: Vec3, degrees: Vec3]
/** The wrist's place, and the ways that the fingers and the palm point. */
type HandPose = [wrist: Vec3, fingers: Vec3, palm: Vec3]

const STANDING: HipsPose = [
  [0.04, -0.006, 0],
  [0, -6, 2.5],
]
const HIPS: [seconds: number, ...HipsPose][] = [
  [0, ...STANDING],
  [0.7, [0.01, -0.045, -0.012], [5, -2, 0]],
  [1.3, [-0.035, -0.008, 0.01], [-1, 7, -4]],
  [2.5, [-0.025, -0.012, 0.01], [0, 4, -3]],
  [3.2, [0.015, -0.026, 0], [2, -2, 0.5]],
  [LOOP_SECONDS, ...STANDING],
]

const HANGING: HandPose = [
  [-0.215, 0.875, 0.03],
  [-0.03, -1, 0.2],
  [1, 0, -0.35],
]
const WAVE_OUT: HandPose = [
  [-0.47, 1.45, 0.19],
  [-0.6, 1, 0],
  [0, 0.1, 1],
]
const WAVE_IN: HandPose = [
  [-0.33, 1.48, 0.21],
  [0.4, 1, 0],
  [0.1, 0.1, 1],
]
const RIGHT_HAND: [seconds: number, ...HandPose][] = [
  [0, ...HANGING],
  [0.4, [-0.235, 0.865, 0.025], [-0.06, -1, 0.12], [1, 0, -0.35]],
  [0.9, [-0.34, 1.15, 0.31], [-0.2, 0.15, 1], [0.8, -0.6, 0.2]],
  [1.3, ...WAVE_IN],
  [1.6, ...WAVE_OUT],
  [1.9, ...WAVE_IN],
  [2.2, ...WAVE_OUT],
  [2.5, ...WAVE_IN],
  [3, [-0.32, 1.14, 0.3], [-0.15, 0.5, 1], [0.8, -0.6, 0.4]],
  [3.6, [-0.235, 0.875, 0.04], [-0.08, -1, 0.28], [1, 0, -0.35]],
  [LOOP_SECONDS, ...HANGING],
]

/** Keeps the elbow low while the hand is up. */
const RIGHT_ELBOW: [seconds: number, degrees: number][] = [
  [0, 0],
  [0.9, 22],
  [3, 22],
  [LOOP_SECONDS, 0],
]

/** With the hips at rest. It is carried along with them. */
const HAND_ON_HIP: HandPose = [
  [0.178, 1.05, -0.015],
  [-0.33, -0.7, 0.66],
  [-1, -0.1, -0.3],
]

export function helloKeys(rest: Pose): Command[] {
  const restHips = rest.controls.hips.position
  const trunkKeys = HIPS.flatMap(([time, shift, degrees]) => {
    const hips = vec3.add(newVec3(), restHips, shift) as Vec3
    const turn = turnOf(degrees)
    const wrist = vec3.subtract(newVec3(), HAND_ON_HIP[0], restHips) as Vec3
    vec3.add(wrist, hips, vec3.transformQuat(wrist, wrist, turn))
    const leftTurn = quat.multiply(newQuat(), turn, handTurn(WRIST.along, WRIST.side, HAND_ON_HIP)) as Quat
    return [key('hips', time, hips, turn), key('leftArm.target', time, wrist, leftTurn)]
  })
  const waveKeys = RIGHT_HAND.map(([time, ...hand]) =>
    key('rightArm.target', time, hand[0], handTurn(mirroredPoint(WRIST.along), mirroredPoint(WRIST.side), hand)),
  )
  const ankleHeight = rest.controls['leftLeg.target'].position[1]
  return [
    ...trunkKeys,
    ...waveKeys,
    key('leftLeg.target', 0, [0.095, ankleHeight, -0.025], turnOf([0, 8, 0])),
    key('rightLeg.target', 0, [-0.115, ankleHeight, 0.055], turnOf([0, -18, 0])),
    angleKey('leftArm.angle', 0, 38),
    ...RIGHT_ELBOW.map(([time, degrees]) => angleKey('rightArm.angle', time, degrees)),
  ]
}

function key(control: string, time: number, position: Vec3, rotation: Quat): Command {
  return { do: 'key', control, time, position, rotation }
}

function angleKey(control: string, time: number, degrees: number): Command {
  return { do: 'key', control, time, value: degrees }
}

function turnOf(degrees: Vec3): Quat {
  return quat.fromEuler(newQuat(), ...degrees) as Quat
}

function handTurn(restFingers: Vec3, restPalm: Vec3, [, fingers, palm]: HandPose): Quat {
  const { along, front } = frameAt(newVec3(), fingers, palm)
  return turnBetween(newQuat(), turnFromAxes(newQuat(), restFingers, restPalm), turnFromAxes(newQuat(), along, front))
}
