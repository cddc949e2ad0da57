import type { Control } from '../rig/controls.ts'

/** The colours of the whole product, so that a control looks the same in the scene, on a timeline and on a panel. */
export const PALETTE = {
  backdrop: '#14161b',
  floor: '#22252d',
  panel: '#1b1d24',
  raised: '#2a2d37',
  hovered: '#3b404e',
  line: '#363a46',
  text: '#ece8e1',
  quietText: '#a3a7b3',
  accent: '#8fa8ff',
  left: '#62b4ff',
  right: '#ff8a70',
  centre: '#8fdc9b',
  record: '#ff5661',
  unkeyed: '#ffc84a',
} as const

export function colourOf({ chain }: Pick<Control, 'chain'>): string {
  return PALETTE[chain?.side ?? 'centre']
}
