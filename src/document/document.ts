// The saved data. It is never changed in place: a command gives a new document that shares what it did not touch.
import type { Key } from '../curves/keys.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { BendMode, ChannelName } from '../rig/controls.ts'
import type { Rig } from '../rig/rig.ts'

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

export interface Actor {
  name: string
  model: AssetId
  fileToScene: Placement
  /** Where `root` is when nothing moves it. Actor space is scene space as it lies then. */
  home: Vec3
  rig: Rig
  /** What reading and rigging the model were unsure of. */
  warnings: string[]
}

export interface Clip {
  name: string
  /** An actor with no part stays at rest. */
  parts: Part[]
}

/** What one actor does in one clip. */
export interface Part {
  actor: string
  /** The index of the model's own animation that lies under the layers, if any. */
  baseAnimation: number | null
  /** From the bottom up. */
  layers: Layer[]
  /** In order of time. A chain is in angle mode until its first switch. */
  bendSwitches: { chain: string; switches: BendSwitch[] }[]
  /** Controls moved with autokey off. The editor shows them; playback and exports do not. */
  unkeyed: UnkeyedValue[]
}

export type Layer = KeyLayer | TakeLayer

export interface KeyLayer {
  kind: 'keys'
  /** Whether its keys are values in actor space, or offsets from what lies below. */
  blend: 'replace' | 'add'
  tracks: KeyTrack[]
}

export interface KeyTrack {
  control: string
  channel: ChannelName
  /** At least one, in order of time. */
  keys: Key[]
}

export interface TakeLayer {
  kind: 'take'
  name: string
  spans: Span[]
}

/** One control, from grab to release. */
export interface Span {
  control: string
  start: number
  end: number
  /** Seconds since `start`, for each sample. */
  times: AssetId
  /** In actor space. `played` is what the performer saw, and `raw` what the tracker gave before it was steadied. */
  tracks: { channel: ChannelName; played: AssetId; raw: AssetId }[]
  /** Stretches of clip time in which tracking was lost, and which are bridged. */
  gaps: { from: number; to: number }[]
}

export interface BendSwitch {
  time: number
  mode: BendMode
}

export interface UnkeyedValue {
  control: string
  channel: ChannelName
  valueInActor: number[]
}
