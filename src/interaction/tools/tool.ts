// What the rigging tools and motion paths have in common. A mouse and a hand drive them alike, and all is in scene space.

import type { Quat, Vec3 } from '../../math/types.ts'
import type { Handle } from '../handle.ts'
import type { Ray } from '../ray.ts'

/** Where a pointer is. */
export interface Reach {
  /** Null while a hand may not point. */
  ray: Ray | null
  /** Where a hand would take hold. A mouse has no such place. */
  point: Vec3 | null
  /** How near to that counts as touching. */
  metres: number
  /** How far off the ray counts as pointing. It is 0 for a hand among the handles, which is reaching. */
  radians: number
  /** The mouse would take the gizmo with no tool. */
  isOverGizmo?: boolean
  /** The handle that the pointer would take with no tool. */
  handle: Handle | null
}

/** Draws over the actors for one frame. Sizes are in knob radii. */
export interface Pen {
  line(from: Readonly<Vec3>, to: Readonly<Vec3>, tone: Tone): void
  dot(at: Readonly<Vec3>, size: number, tone: Tone): void
  /** Cheaper than a dot, for when there are hundreds. */
  mark(at: Readonly<Vec3>, size: number, tone: Tone): void
}

export type Tone = 'accent' | 'text' | 'quietText' | 'backdrop' | 'unkeyed'

/** What a press would do. With no `drag`, the mouse is free to turn the camera. With no `click`, a drag starts at once. */
export interface Offer {
  /** Where it takes hold. */
  point: Vec3
  /** Whether a hand touches that place, rather than points at it. */
  isNear: boolean
  /** The one that lights up. */
  handle?: Handle
  click?(): void
  drag?(): ToolDrag
  draw?(pen: Pen): void
}

export interface ToolDrag {
  /** `point` is where the offer's has been carried to, and `turn` how far the hand has turned since the press. */
  move(point: Vec3, turn: Quat, reach: Reach): void
  commit(): void
  /** Takes back whatever was shown along the way. */
  cancel?(): void
  /** Changes the pose that is about to be drawn. */
  preview?(): void
  draw?(pen: Pen): void
}

export interface Tool {
  /** Called whenever a pointer has moved. With no offer, the pointer does what it would with no tool. */
  offerAt(reach: Reach): Offer | null
  /** What it shows wherever the pointers are. */
  draw?(pen: Pen): void
}
