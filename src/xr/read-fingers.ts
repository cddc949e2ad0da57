import type { FingerJoints } from '../interaction/capture/finger-bends.ts'
import { FINGER_NAMES, type Finger } from '../rig/rig.ts'
import { copyPose } from './input-source.ts'

const jointsOf = (finger: 'index' | 'middle' | 'ring' | 'pinky'): XRHandJoint[] => [
  `${finger}-finger-phalanx-proximal`,
  `${finger}-finger-phalanx-intermediate`,
  `${finger}-finger-phalanx-distal`,
  `${finger}-finger-tip`,
]

const JOINTS: Record<Finger['name'], XRHandJoint[]> = {
  thumb: ['thumb-metacarpal', 'thumb-phalanx-proximal', 'thumb-phalanx-distal', 'thumb-tip'],
  index: jointsOf('index'),
  middle: jointsOf('middle'),
  ring: jointsOf('ring'),
  little: jointsOf('pinky'),
}

/** Answers whether every joint was seen. */
export function readFingers(out: FingerJoints, hand: XRHand, frame: XRFrame, space: XRReferenceSpace): boolean {
  return FINGER_NAMES.every((finger) =>
    JOINTS[finger].every((name, i) => {
      const joint = hand.get(name)
      const pose = joint && frame.getJointPose?.(joint, space)
      if (pose) copyPose(pose, out[finger][i])
      return pose && !pose.emulatedPosition
    }),
  )
}
