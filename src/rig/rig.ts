import type { JointLimit } from './joint-limit.ts'

/** How a skeleton is posed. Joints are indices into the skeleton, as names in files collide. */
export interface Rig {
  body: 'biped' | 'quadruped' | 'other'
  /** The joint that carries the trunk and every limb. */
  hips: number | null
  /** The top of the spine. It lies under the hips. */
  chest: number | null
  /** It lies under the chest, or under the hips where there is no chest. */
  head: number | null
  chains: Chain[]
  /** The joints that have IK on: moving or turning one draws along those of its parents that also have it. */
  pullingJoints: number[]
  /** At most one for a joint. */
  limits: JointLimit[]
}

export const CHAIN_TYPES = ['simple', 'arm', 'leg', 'long'] as const
export type LimbType = 'arm' | 'leg'
export const SIDES = ['left', 'right', 'centre'] as const
export const BEND_CONSTRAINTS = ['free', 'positive', 'negative'] as const

export interface Chain extends ChainSettings {
  name: string
  type: (typeof CHAIN_TYPES)[number]
  side: (typeof SIDES)[number]
  /**
   * Upper, lower and end, each under the one before, though not always directly. A three-segment leg has four.
   * A long chain lists every joint from its first to its last.
   */
  joints: number[]
  clavicle: number | null
}

export interface ChainSettings {
  /** Positive keeps the bend on its natural side, and negative on the other. */
  bend: (typeof BEND_CONSTRAINTS)[number]
  /** Whether the end rests on the floor and on props marked as ground. */
  ground: boolean
  /** The share of its reach over which the chain eases into being straight. */
  softness: number
  /** How far the clavicle moves by itself, where 1 is as a person's does. */
  clavicleStrength: number
  /** Whether the end goes with the bone before it, whatever the target's turn. */
  endFollows: boolean
  /** Whether a hand pulled past its reach draws the chest and hips after it. */
  pullsBody: boolean
}

export const DEFAULT_CHAIN_SETTINGS: ChainSettings = {
  bend: 'free',
  ground: false,
  softness: 0,
  clavicleStrength: 1,
  endFollows: false,
  pullsBody: false,
}

export const endOf = ({ joints }: Chain): number => joints[joints.length - 1]

/** A rig with nothing but `root`. */
export function bareRig(): Rig {
  return { body: 'other', hips: null, chest: null, head: null, chains: [], pullingJoints: [], limits: [] }
}
