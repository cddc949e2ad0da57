// With its left hand on its hip, the mannequin dips, shifts its weight, waves and settles back. Every track ends as it began.
import { quat, vec3 } from 'gl-matrix'
import type { Command, Pose, Quat, Vec3 } from '../index.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { type HandPose, handKey, handTurn } from './human/hand-turn.ts'
import { placeKey, shifted, turnKey, turnOf, valueKey } from './keys.ts'

const LOOP_SECONDS = 4

type HipsPose = [shift: Vec3, degrees: Vec3]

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

/** The chest leans against the hips, and the head follows a beat later. */
const CHEST: [seconds: number, degrees: Vec3][] = [
  [0, [0, 0, -2]],
  [0.75, [5, -3, 0]],
  [1.4, [-3, -5, -4]],
  [2.6, [-2, -3, -3]],
  [3.3, [3, 0, 0]],
  [LOOP_SECONDS, [0, 0, -2]],
]
const HEAD: [seconds: number, degrees: Vec3][] = [
  [0, [2, 5, 1]],
  [0.8, [8, 2, 0]],
  [1.5, [-4, 12, -9]],
  [2.7, [-1, 14, -6]],
  [3.4, [6, 8, 0]],
  [LOOP_SECONDS, [2, 5, 1]],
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
    const hips = shifted(restHips, shift)
    const turn = turnOf(degrees)
    const wrist = vec3.subtract(newVec3(), HAND_ON_HIP[0], restHips) as Vec3
    vec3.add(wrist, hips, vec3.transformQuat(wrist, wrist, turn))
    const leftTurn = quat.multiply(newQuat(), turn, handTurn('left', HAND_ON_HIP)) as Quat
    return [placeKey('hips', time, hips, turn), placeKey('leftArm.target', time, wrist, leftTurn)]
  })
  const waveKeys = RIGHT_HAND.map(([time, ...hand]) => handKey('right', time, hand))
  const ankleHeight = rest.controls['leftLeg.target'].position[1]
  return [
    ...trunkKeys,
    ...waveKeys,
    placeKey('leftLeg.target', 0, [0.095, ankleHeight, -0.025], turnOf([0, 8, 0])),
    placeKey('rightLeg.target', 0, [-0.115, ankleHeight, 0.055], turnOf([0, -18, 0])),
    valueKey('leftArm.angle', 0, 20),
    ...CHEST.map(([time, degrees]) => turnKey('chest', time, degrees)),
    ...HEAD.map(([time, degrees]) => turnKey('head', time, degrees)),
  ]
}
