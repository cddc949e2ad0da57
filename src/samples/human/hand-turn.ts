import type { Command } from '../../commands/run.ts'
import { newQuat, newVec3, turnBetween, turnFromAxes } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { placeKey } from '../keys.ts'
import { mirroredPoint } from '../sculpt/figure.ts'
import { frameAt } from '../sculpt/loft.ts'
import { WRIST } from './arm.ts'

/** The wrist's place, and the ways that the fingers and the palm point. */
export type HandPose = [wrist: Vec3, fingers: Vec3, palm: Vec3]

export const REST_HANDS: Record<'left' | 'right', [fingers: Vec3, palm: Vec3]> = {
  left: [WRIST.along, WRIST.side],
  right: [mirroredPoint(WRIST.along), mirroredPoint(WRIST.side)],
}

/** The rotation of an arm's target that gives the mannequin's hand a pose. */
export function handTurn(side: 'left' | 'right', [, fingers, palm]: HandPose): Quat {
  const { along, front } = frameAt(newVec3(), fingers, palm)
  return turnBetween(newQuat(), turnFromAxes(newQuat(), ...REST_HANDS[side]), turnFromAxes(newQuat(), along, front))
}

export function handKey(side: 'left' | 'right', time: number, hand: HandPose): Command {
  return placeKey(`${side}Arm.target`, time, hand[0], handTurn(side, hand))
}
