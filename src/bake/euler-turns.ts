import { quat, vec3 } from 'gl-matrix'
import { STRAIGHT_BLEND_COSINE } from '../curves/sampled-track.ts'
import { anglesNear } from '../math/angles.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { blendTurns, shareOnChord } from './blends.ts'

export interface EulerTurn {
  /** About X, then Y, then Z, in single precision as a file holds them. */
  degrees: Vec3
  /** The turn that those make. */
  turn: Quat
}

type EulerBlend = (from: EulerTurn, to: EulerTurn, share: number, out: Float64Array, outAt: number) => void

const degrees = newVec3()
const turn = newQuat()

const turnOfAngles = (out: Quat, angles: Readonly<Vec3>): Quat =>
  quat.fromEuler(out, angles[0], angles[1], angles[2], 'zyx') as Quat

/** The angles nearest the last, and their quaternion on the last one's side. */
export function eulerTurnAfter(last: EulerTurn, wanted: Readonly<Quat>): EulerTurn {
  const degrees = anglesNear(last.degrees, wanted)
  for (let axis = 0; axis < 3; axis++) degrees[axis] = Math.fround(degrees[axis])
  const turn = turnOfAngles(newQuat(), degrees)
  return { degrees, turn: quat.scale(turn, turn, quat.dot(turn, last.turn) < 0 ? -1 : 1) as Quat }
}

export const blendByAngles: EulerBlend = (from, to, share, out, at) => {
  turnOfAngles(turn, vec3.lerp(degrees, from.degrees, to.degrees, share) as Vec3)
  for (let i = 0; i < 4; i++) out[at + i] = turn[i]
}

/** How readers turn between two keys: Autodesk's along the angles, Blender along the chord, and others along the arc. */
export const EULER_BLENDS: readonly EulerBlend[] = [
  blendByAngles,
  (from, to, share, out, at) => blendTurns(from.turn, 0, to.turn, 0, share, out, at),
  (from, to, share, out, at) => {
    const cosine = Math.abs(quat.dot(from.turn, to.turn))
    const along = cosine < STRAIGHT_BLEND_COSINE ? shareOnChord(share, Math.acos(cosine)) : share
    blendTurns(from.turn, 0, to.turn, 0, along, out, at)
  },
]
