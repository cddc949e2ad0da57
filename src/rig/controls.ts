import type { Chain, Rig } from './rig.ts'

/** The things about a control that can be keyed, and how many numbers each has. */
export const CHANNEL_WIDTHS = { position: 3, rotation: 4, value: 1 } as const
export type ChannelName = keyof typeof CHANNEL_WIDTHS
export const CHANNEL_NAMES = ['position', 'rotation', 'value'] as const satisfies ChannelName[]

export const BEND_MODES = ['angle', 'goal'] as const
export type BendMode = (typeof BEND_MODES)[number]

const ROLE_CHANNELS = {
  root: ['position', 'rotation'],
  hips: ['position', 'rotation'],
  target: ['position', 'rotation'],
  goal: ['position'],
  angle: ['value'],
} as const satisfies Record<string, ChannelName[]>
export type ControlRole = keyof typeof ROLE_CHANNELS

export interface Control {
  name: string
  role: ControlRole
  chain: Chain | null
  channels: readonly ChannelName[]
}

export function controlName(role: ControlRole, chain: Chain | null): string {
  return chain ? `${chain.name}.${role}` : role
}

/** In the order of evaluation: no control affects one before it. */
export function controlsOf(rig: Rig): Control[] {
  const control = (role: ControlRole, chain: Chain | null = null): Control => ({
    name: controlName(role, chain),
    role,
    chain,
    channels: ROLE_CHANNELS[role],
  })
  return [
    control('root'),
    ...(rig.hips === null ? [] : [control('hips')]),
    ...rig.chains.flatMap((chain) => [control('target', chain), control('goal', chain), control('angle', chain)]),
  ]
}
