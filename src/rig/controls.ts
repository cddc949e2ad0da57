import { type Chain, type Controller, endOf, FINGER_NAMES, type Rig } from './rig.ts'
import type { Skeleton } from './skeleton.ts'

/** The things about a control that can be keyed, and how many numbers each has. */
export const CHANNEL_WIDTHS = { position: 3, rotation: 4, value: 1 } as const
export type ChannelName = keyof typeof CHANNEL_WIDTHS
export const CHANNEL_NAMES = ['position', 'rotation', 'value'] as const satisfies ChannelName[]

/** In each list, the first is the mode that a chain is in until it is switched. */
export const CHAIN_MODES = { bend: ['angle', 'goal'], solve: ['ik', 'fk'] } as const
export type ModeKind = keyof typeof CHAIN_MODES
export type Mode<Kind extends ModeKind = ModeKind> = (typeof CHAIN_MODES)[Kind][number]

const PLACED = ['position', 'rotation'] as const
const ROLE_CHANNELS = {
  root: PLACED,
  hips: PLACED,
  chest: PLACED,
  head: PLACED,
  look: ['position'],
  lookWeight: ['value'],
  target: PLACED,
  goal: ['position'],
  angle: ['value'],
  shoulder: ['position'],
  roll: ['value'],
  /** Degrees at each knuckle, toward the palm. */
  curl: ['value'],
  /** Degrees by which the outermost fingers part. */
  spread: ['value'],
  /** Degrees at each knuckle of one finger, on top of `curl`. */
  thumb: ['value'],
  index: ['value'],
  middle: ['value'],
  ring: ['value'],
  little: ['value'],
  weight: ['value'],
  /** A joint moved and turned against its parent: FK. */
  joint: PLACED,
  /** A joint with IK on, which draws its parents along. */
  pull: PLACED,
  morph: ['value'],
  /** A VRM's blend of morph targets. */
  expression: ['value'],
} as const satisfies Record<string, readonly ChannelName[]>
export type ControlRole = keyof typeof ROLE_CHANNELS

export interface Control {
  name: string
  role: ControlRole
  chain: Chain | null
  /** The joint of a `joint` or a `pull`. */
  node: number | null
  channels: readonly ChannelName[]
  /** The animator's own handle for it. An evaluator fills it in. */
  controller?: Controller
}

const FINGER_ROLES = ['curl', 'spread', ...FINGER_NAMES] as const
export type FingerRole = (typeof FINGER_ROLES)[number]

export const isFingerRole = (role: ControlRole): role is FingerRole => FINGER_ROLES.includes(role as FingerRole)

export function fingerRolesOf({ fingers }: Chain): FingerRole[] {
  return fingers.length > 0 ? ['curl', 'spread', ...fingers.map(({ name }) => name)] : []
}

export function controlName(role: ControlRole, chain: Chain | null): string {
  return chain ? `${chain.name}.${role}` : role
}

export const isOnFace = ({ role }: Control): boolean => role === 'morph' || role === 'expression'

/** A value from 0 to 1, where the other values are degrees. */
export const isWeight = (control: Control): boolean =>
  control.role === 'weight' || control.role === 'lookWeight' || isOnFace(control)

/** The joint that a control moves most directly. Root has none. */
export function nodeOf({ role, chain, node }: Control, rig: Rig): number | null {
  if (chain)
    return role === 'shoulder'
      ? chain.joints[0]
      : role === 'goal' || role === 'angle'
        ? chain.joints[chain.type === 'long' ? chain.joints.length >> 1 : 1]
        : endOf(chain)
  if (role === 'hips' || role === 'chest') return rig[role]
  return role === 'root' ? null : (node ?? rig.head)
}

/** Whether it can be pinned, or follow an object. */
export function isFastenable({ role, channels }: Control): boolean {
  return channels.includes('position') && role !== 'joint' && role !== 'shoulder'
}

/** The controls that a rig always has, each after those that it rides on. Any joint can be a control besides. */
export function controlsOf(rig: Rig, skeleton: Skeleton): Control[] {
  const controls = (chain: Chain | null, ...roles: (ControlRole | false)[]): Control[] =>
    roles.flatMap((role) =>
      role ? [{ name: controlName(role, chain), role, chain, node: null, channels: ROLE_CHANNELS[role] }] : [],
    )
  const hasHead = rig.head !== null
  return [
    ...controls(null, 'root', rig.hips !== null && 'hips', rig.chest !== null && 'chest'),
    ...controls(null, hasHead && 'head', hasHead && 'look', hasHead && 'lookWeight'),
    ...rig.chains.flatMap((chain) =>
      controls(
        chain,
        'target',
        'goal',
        'angle',
        chain.clavicle !== null && 'shoulder',
        chain.type === 'leg' && 'roll',
        ...fingerRolesOf(chain),
        'weight',
      ),
    ),
    ...rig.pullingJoints.map((node) => jointControl('pull', node, skeleton)),
  ]
}

export function jointControl(role: 'joint' | 'pull', node: number, { names }: Skeleton): Control {
  return { name: `${role}:${names[node]}`, role, chain: null, node, channels: ROLE_CHANNELS[role] }
}

/** What a joint's own handle moves: with IK on it pulls its parents, and otherwise only its children follow. */
export function jointHandleControl(node: number, { pullingJoints }: Rig, skeleton: Skeleton): Control {
  return jointControl(pullingJoints.includes(node) ? 'pull' : 'joint', node, skeleton)
}

/** A controller's name stands for its control's. Any other stands for itself. */
export function ownControlName(name: string, { controllers }: Rig): string {
  return controllers.find((controller) => controller.name === name)?.control ?? name
}

/** The FK control that has this name, if any has. */
export function jointControlNamed(name: string, skeleton: Skeleton): Control | null {
  const prefix = 'joint:'
  const node =
    typeof name === 'string' && name.startsWith(prefix) ? skeleton.names.indexOf(name.slice(prefix.length)) : -1
  return node < 0 ? null : jointControl('joint', node, skeleton)
}
