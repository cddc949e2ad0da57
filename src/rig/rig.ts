import type { JointLimit } from './joint-limit.ts'

export const BODIES = ['biped', 'quadruped', 'other'] as const

/** How a skeleton is posed. Joints are indices into the skeleton, as names in files collide. */
export interface Rig {
  body: (typeof BODIES)[number]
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
  /** A flat puppet moves only across its own X and Y, and turns only about its Z. */
  isFlat: boolean
  controllers: Controller[]
  /** No joint is on two. */
  springs: Spring[]
}

/** A run of joints that swings after what carries it. Each setting is from 0 to 1, and a gravity of 1 is the earth's. */
export interface Spring {
  /** Each under the one before. */
  joints: number[]
  stiffness: number
  damping: number
  gravity: number
  weight: number
}

export const DEFAULT_SPRING = { stiffness: 0.4, damping: 0.3, gravity: 0, weight: 1 } as const

export const hasSprings = ({ springs }: Rig): boolean => springs.some(({ weight }) => weight > 0)

export const CONTROLLER_SHAPES = ['sphere', 'cube', 'diamond', 'ring'] as const
/** Those that are offered. The first is a new controller's. */
export const CONTROLLER_COLOURS = {
  Yellow: '#ffe14a',
  Red: '#ff5c6c',
  Pink: '#f08cf0',
  Blue: '#5ab8ff',
  Green: '#62e08a',
} as const

/** A handle of the animator's own for a joint or another control. Commands take its name for that control's. */
export interface Controller {
  name: string
  /** At most one controller has it. */
  control: string
  shape: (typeof CONTROLLER_SHAPES)[number]
  /** As `#rrggbb`. */
  colour: string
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
  /** Joints that the file parents elsewhere, and that go with the end: a foot under the root. */
  carried: number[]
  /** Of an arm's hand, each name at most once. */
  fingers: Finger[]
}

export const FINGER_NAMES = ['thumb', 'index', 'middle', 'ring', 'little'] as const

export interface Finger {
  name: (typeof FINGER_NAMES)[number]
  /** The joints that bend, from the knuckle out, each under the one before. */
  joints: number[]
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

const DEFAULT_CHAIN_SETTINGS: ChainSettings = {
  bend: 'free',
  ground: false,
  softness: 0,
  clavicleStrength: 1,
  endFollows: false,
  pullsBody: false,
}

/** A chain with the usual settings, and with nothing more than is given. */
export function newChain(given: Pick<Chain, 'name' | 'type' | 'side' | 'joints'> & Partial<Chain>): Chain {
  return { ...DEFAULT_CHAIN_SETTINGS, clavicle: null, carried: [], fingers: [], ...given }
}

export const endOf = ({ joints }: Chain): number => joints[joints.length - 1]

/** A rig with nothing but `root`. */
export function bareRig(): Rig {
  return {
    body: 'other',
    hips: null,
    chest: null,
    head: null,
    chains: [],
    pullingJoints: [],
    limits: [],
    isFlat: false,
    controllers: [],
    springs: [],
  }
}
