import { newQuat, newVec3 } from '../../math/geometry.ts'
import type { Ray } from '../picking.ts'

/** What one hand, controller or gaze-and-pinch says in this frame, in room space. */
export class PointerInput {
  readonly kind: 'hand' | 'controller' | 'gaze'
  readonly side: 'left' | 'right' | 'none'
  /** While this is false, the places below are the last that were known. */
  isTracked = false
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

  constructor(kind: PointerInput['kind'], side: PointerInput['side']) {
    this.kind = kind
    this.side = side
  }
}
