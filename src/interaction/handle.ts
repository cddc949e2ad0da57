import type { ControlRef } from '../editor/session.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { ControlRole, FingerRole } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'

/** A control's role, but that the root of a prop, a point or a camera is handled unlike a character's. */
export type HandleKind =
  | Exclude<ControlRole, 'roll' | FingerRole | 'weight' | 'lookWeight' | 'morph' | 'expression'>
  | 'prop'
  | 'point'
  | 'camera'

export interface Ring {
  readonly centre: Vec3
  readonly axis: Vec3
  /** From the centre toward the handle's knob. */
  readonly spoke: Vec3
  radius: number
  /** Whether all of it is drawn and can be taken, or only its knob. */
  isWhole: boolean
}

/** A thing that can be taken hold of, as plain geometry in scene space. Both places draw and pick these. */
export class Handle {
  readonly ref: ControlRef
  readonly kind: HandleKind
  /** Of the knob. */
  readonly position = newVec3()
  /** The joint that the control moves. */
  readonly anchor = newVec3()
  /** How the knob is turned. */
  readonly rotation = newQuat()
  /** A unit vector that a pointer with no turn of its own can swing: a joint's bone, or the way up a head. */
  readonly lever = newVec3()
  readonly ring: Ring | null
  control: LiveControl
  /** The chain that it steers, or that its joint is in. */
  chain: Chain | null = null
  /** The length of a joint's bone. */
  boneMetres = Infinity
  isShown = false
  isSelected = false
  isHeld = false
  isUnkeyed = false
  /** What holds it in place at the playhead. */
  fastening: 'pin' | 'follow' | null = null
  /** It asks for a bend that its chain's constraint forbids. */
  isAgainstConstraint = false
  /** How many pointers would take it if they pressed now. Each input device keeps its own count. */
  hoverCount = 0

  constructor(ref: ControlRef, control: LiveControl, kind: HandleKind) {
    this.ref = ref
    this.control = control
    this.kind = kind
    const hasRing = kind === 'angle' || kind === 'root'
    this.ring = hasRing ? { centre: newVec3(), axis: newVec3(), spoke: newVec3(), radius: 0, isWhole: true } : null
  }

  get isOnJoint(): boolean {
    return this.kind === 'joint' || this.kind === 'pull'
  }
}
