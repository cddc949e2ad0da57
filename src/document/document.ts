// The saved data. It is never changed in place: a command gives a new document that shares what it did not touch.

import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { ChannelName, Mode, ModeKind } from '../rig/controls.ts'
import type { Rig } from '../rig/rig.ts'
import type { BaseEdit } from './base-edit.ts'
import type { Layer } from './layer.ts'
import type { MotionLayer } from './motion-layer.ts'
import type { StoredAnimation } from './stored-animation.ts'

/** Names a model file or an array of samples in the project's `Assets`. */
export type AssetId = string

export interface ProjectDocument {
  name: string
  /** At least one. */
  actors: Actor[]
  /** At least one, each with a name of its own. */
  clips: Clip[]
  currentClip: string
}

export const PROP_SHAPES = ['box', 'table', 'ramp', 'point'] as const
export type PropShape = (typeof PROP_SHAPES)[number]

/** It has no mesh. Its one node, 0, looks along its own -Z with +Y up, as a camera does in glTF. */
export interface CameraProp {
  shape: 'camera'
  /** From the bottom of the picture to the top. The width follows from the picture's shape. */
  fovDegrees: number
}

/** A character, a prop or a camera. */
export interface Actor {
  name: string
  /** What its model was made from, if it was made here and not imported. */
  prop: { shape: PropShape; size: Vec3 } | CameraProp | null
  /** Whether hands and feet can rest on it. */
  isGround: boolean
  /** The file that it came from, which is never changed. */
  model: AssetId
  /** Every node, once the skeleton or the parts differ from the file's. Siblings keep this order. */
  build: BuiltNode[] | null
  fileToScene: Placement
  /** Where `root` is when nothing moves it. Actor space has its origin at `root`, and turns with it. */
  home: Vec3
  rig: Rig
  /** Controls that go with another object in every clip. At most one for a control. */
  follows: Anchor[]
  /** What reading and rigging the model were unsure of. */
  warnings: string[]
}

/** An `end` is a joint that was added to finish a limb, and is not exported. The others hold meshes or group nodes. */
export const NODE_KINDS = ['joint', 'end', 'other'] as const

export interface BuiltNode {
  /** A node of the file has its index in the file's own skeleton. Added ones are numbered on from there. */
  id: number
  name: string
  /** The id of its parent. */
  parent: number | null
  /** Translation, rotation and scale at rest. */
  local: number[]
  kind: (typeof NODE_KINDS)[number]
  /** Its mesh: whichever the actor's file gives it, none, or another node's. */
  shape: 'own' | 'none' | Shape
  /** Arrays of skin weights for its mesh, each laid over those before it and over the file's own. */
  weights: AssetId[]
}

/** The mesh of a node, by its index in the skeleton of some model's file. */
export interface Shape {
  model: AssetId
  node: number
  /** The cut-out whose material it is drawn with, so that the pieces of an image share its pixels. */
  picture: AssetId | null
}

/** The name of the empty clip that a model with no animations starts with. */
export const PLACEHOLDER_CLIP = 'Clip'

export interface Clip {
  name: string
  /** An actor with no part stays at rest. */
  parts: Part[]
  /** It lasts this long even where nothing in it does, as after a trim that ends in a hold. */
  leastSeconds?: number
  /** It is a closed loop, and each change draws its ends together again over this long. */
  loopBlendSeconds?: number
  sound?: Sound
}

/** Something to perform to. It moves nothing, adds nothing to the clip's length, and is not exported. */
export interface Sound {
  name: string
  file: AssetId
  /** The time of the clip at which it begins. Before zero, its beginning is not heard. */
  start: number
}

/** What one actor does in one clip. */
export interface Part {
  actor: string
  /** What lies under the layers, if anything: the index of the model's own animation, or a retargeted one. */
  baseAnimation: number | StoredAnimation | null
  /** What has been done to that animation, in order. */
  baseEdits?: BaseEdit[]
  /** From the bottom up. */
  layers: Layer[]
  modes: ModeTrack[]
  /** In order of time. Those of one control do not overlap. */
  pins: Pin[]
  /** In order of time. */
  links: { time: number; layer: MotionLayer }[]
  /** Controls moved with autokey off. The editor shows them; playback and exports do not. */
  unkeyed: UnkeyedValue[]
}

/** When a chain changes between angle and goal, or between IK and FK. */
export interface ModeTrack {
  chain: string
  kind: ModeKind
  /** In order of time. */
  switches: ModeSwitch[]
}

export interface ModeSwitch {
  time: number
  mode: Mode
}

/** An actor's root, or one of its joints. */
export interface ObjectRef {
  actor: string
  joint: number | null
}

/** Where a control is fastened: to an object, or with none, to the scene. */
export interface Anchor {
  control: string
  object: ObjectRef | null
  /** In the object's space, in metres. */
  position: Vec3
  /** Null leaves the control free to turn. */
  rotation: Quat | null
}

export interface Pin extends Anchor {
  from: number
  /** At the latest time that a clip can have, it has not been let go yet, and adds nothing to the clip's length. */
  to: number
  /** In seconds, before `from` and after `to`, where they are not the usual. */
  easeIn?: number
  easeOut?: number
  /** Foot locking made it, and replaces it when it is run again. */
  isLock?: boolean
  /** Marks a stale lock, with samples of the motion that it was right for. */
  wasOver?: LockSample[]
  /** In metres a second from `from` on: the ground that goes by under a walk on the spot. */
  velocity?: Vec3
}

/** Where a foot would be without its lock, at a share of the lock's time, and how far the leg falls short of the lock. */
export interface LockSample {
  share: number
  position: Vec3
  rotation: Quat
  shortfall: number
}

export interface UnkeyedValue {
  control: string
  channel: ChannelName
  /** As a key would store it. */
  stored: number[]
}
