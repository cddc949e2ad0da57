// The mannequin sips from a cup and puts it down, then pushes itself up from the table and lets go.
import { quat, vec3 } from 'gl-matrix'
import type { Command, Quat, Vec3 } from '../../index.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import { type HandPose, handKey, REST_HANDS } from '../human/hand-turn.ts'
import { placeKey, turnKey, turnOf, valueKey } from '../keys.ts'
import { mirroredPoint } from '../sculpt/figure.ts'

export const TABLE_HEIGHT = 0.74
export const CUP_PLACE: Vec3 = [-0.14, TABLE_HEIGHT, 0.225]

const CUP_HELD = { from: 1, to: 3.5 }
const PUSH = { from: 4.3, to: 6.4 }
const END_SECONDS = 7.6

/** Each turn is a forward lean, in degrees. */
const TRUNK: [seconds: number, hipsY: number, hipsZ: number, hips: number, chest: number, head: number][] = [
  [0, 0.585, -0.3, 4, 16, 6],
  [0.9, 0.585, -0.3, 6, 19, 22],
  [2, 0.585, -0.3, 2, 8, 0],
  [2.5, 0.585, -0.3, 2, 6, -8],
  [3.4, 0.585, -0.3, 6, 19, 20],
  [PUSH.from, 0.585, -0.3, 5, 14, 6],
  [4.9, 0.6, -0.28, 28, 42, 20],
  [5.5, 0.76, -0.2, 38, 50, 24],
  [6.05, 0.9, -0.13, 35, 47, 17],
  [PUSH.to, 0.93, -0.11, 33, 45, 13],
  [6.8, 0.95, -0.075, 20, 30, 9],
  [7.35, 0.962, -0.03, 1, 1, 2],
  [END_SECONDS, 0.964, -0.025, 0, 0, 0],
]

/** The right hand's. A flat one is keyed a little low, and `ground` lays it on the table. */
const FLAT: HandPose = [
  [-0.27, TABLE_HEIGHT + 0.015, 0.13],
  [0.12, 0, 1],
  [0, -1, 0],
]
const AT_CUP: HandPose = [
  [-0.205, TABLE_HEIGHT + 0.068, 0.145],
  [0.1, 0, 1],
  [1, 0, 0],
]
const BESIDE_CUP: HandPose = [
  [-0.25, TABLE_HEIGHT + 0.085, 0.115],
  [0, 0.05, 1],
  [1, -0.5, 0],
]
const SIP: [seconds: number, ...HandPose][] = [
  [0, ...FLAT],
  [0.15, ...FLAT],
  [0.55, ...BESIDE_CUP],
  [0.9, ...AT_CUP],
  [CUP_HELD.from + 0.1, ...AT_CUP],
  [2, [-0.11, 1.135, -0.05], [1, 0.1, 0.35], [0.35, -0.15, -1]],
  [2.5, [-0.098, 1.185, -0.075], [1, 0.15, 0.25], [0.3, -0.55, -0.85]],
  [CUP_HELD.to - 0.1, ...AT_CUP],
  [CUP_HELD.to + 0.1, ...AT_CUP],
  [3.9, ...BESIDE_CUP],
  [PUSH.from, ...FLAT],
]
/** The palm turns in before the fingers drop. Facing down, `ground` would hold it flat and then let it flick. */
const LETTING_GO: [seconds: number, ...HandPose][] = [
  [PUSH.to, ...FLAT],
  [6.65, [-0.26, 0.885, 0.05], [0.08, 0, 1], [0.35, -0.93, 0]],
  [6.95, [-0.25, 0.91, -0.04], [0, -0.45, 0.9], [0.95, -0.25, -0.12]],
  [7.3, [-0.225, 0.895, -0.02], [0, -1, 0.2], [1, 0, -0.35]],
  [END_SECONDS, [-0.22, 0.885, -0.015], [0, -1, 0.15], [1, 0, -0.35]],
]
const GRIP: [seconds: number, degrees: number][] = [
  [0.7, 0],
  [CUP_HELD.from, 30],
  [CUP_HELD.to, 30],
  [3.8, 0],
]

/** Keeps the elbow low while the cup is up. */
const RIGHT_ELBOW: [seconds: number, degrees: number][] = [
  [1.4, 0],
  [2.1, 28],
  [2.5, 28],
  [3.1, 0],
]

export function riseKeys(): Command[] {
  return [
    ...TRUNK.flatMap(([time, y, z, hips, chest, head]) => [
      placeKey('hips', time, [0, y, z], turnOf([hips, 0, 0])),
      turnKey('chest', time, [chest, 0, 0]),
      turnKey('head', time, [head, 0, 0]),
    ]),
    ...[...SIP, ...LETTING_GO].map(([time, ...hand]) => handKey('right', time, hand)),
    ...LETTING_GO.map(([time, ...right]) => handKey('left', time, right.map(mirroredPoint) as HandPose)),
    ...RIGHT_ELBOW.map(([time, degrees]) => valueKey('rightArm.angle', time, degrees)),
    placeKey('leftLeg.target', 0, [0.13, 0.08, -0.016], turnOf([0, 8, 0])),
    placeKey('rightLeg.target', 0, [-0.13, 0.08, -0.016], turnOf([0, -8, 0])),
    ...GRIP.flatMap(([time, degrees]) => gripKeys(time, degrees)),
    { do: 'pin', control: 'leftArm.target', from: 0, to: PUSH.to },
    { do: 'pin', control: 'rightArm.target', ...PUSH },
    { do: 'pin', actor: 'Cup', control: 'root', ...CUP_HELD, object: { actor: 'Mannequin', joint: 'RightHand' } },
  ]
}

function gripKeys(time: number, degrees: number): Command[] {
  const knuckleAxis = vec3.cross(newVec3(), ...REST_HANDS.right)
  const rotation = quat.setAxisAngle(newQuat(), knuckleAxis, degrees * RADIANS_PER_DEGREE) as Quat
  return ['Index', 'Middle', 'Ring', 'Pinky'].flatMap((finger) =>
    [2, 3].map((bone): Command => ({ do: 'key', joint: `RightHand${finger}${bone}`, time, rotation })),
  )
}
