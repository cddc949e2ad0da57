import { newQuat, newVec3 } from '../../math/geometry.ts'
import type { FingerJoints } from '../capture/finger-bends.ts'
import type { Ray } from '../ray.ts'

/** A hand that is lost for less than this keeps what it holds. */
export const LONGEST_GAP_SECONDS = 0.75

const newFinger = () => [newVec3(), newVec3(), newVec3(), newVec3()]

/** What one hand, controller or gaze-and-pinch says in this frame, in room space. */
export class PointerInput {
  readonly kind: 'hand' | 'controller' | 'gaze'
  readonly side: 'left' | 'right' | 'none'
  /** While this is false, the places below are the last that were known. */
  isTracked = false
  /** A hand's joints can be tracked while its ray is not. */
  hasRay = true
  isPressed = false
  /** The press ended because the system took it, not because the person let go. */
  isCancelled = false
  /** A pinch in this pose belongs to the system. */
  isPalmToFace = false
  /** Where things are taken: between the fingertips, or at a controller's grip. */
  readonly pinchPoint = newVec3()
  /** What pokes a panel. */
  readonly fingertip = newVec3()
  /** The part of the hand that does not move as the fingers open and close. What is held follows this. */
  readonly anchor = newVec3()
  readonly rotation = newQuat()
  readonly ray: Ray = { origin: newVec3(), direction: [0, 0, -1] }
  /** With WebXR's axes for a joint. Behind a controller, it is where a wrist usually is. */
  readonly wrist = newVec3()
  readonly wristRotation = newQuat()
  /** Whether `fingers` are of this frame. They are read only while they are being captured. */
  hasFingers = false
  readonly fingers: FingerJoints = {
    thumb: newFinger(),
    index: newFinger(),
    middle: newFinger(),
    ring: newFinger(),
    little: newFinger(),
  }
  /** How far a controller's are pulled, from 0 to 1. */
  trigger = 0
  grip = 0

  constructor(kind: PointerInput['kind'], side: PointerInput['side']) {
    this.kind = kind
    this.side = side
  }
}
