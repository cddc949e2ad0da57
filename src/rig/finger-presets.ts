import { controlName, type FingerRole, fingerRolesOf } from './controls.ts'
import type { Chain } from './rig.ts'

/** In degrees. Each is built on `curl`, so that its slider goes on to open or close the whole hand. */
const PRESETS = {
  open: { spread: 10 },
  relaxed: { curl: 15, index: -3, ring: 4, little: 8 },
  fist: { curl: 80 },
  point: { curl: 80, index: -80 },
  pinch: { curl: 12, thumb: 33, index: 30, middle: 6 },
  thumbsUp: { curl: 80, thumb: -100 },
} satisfies Record<string, Partial<Record<FingerRole, number>>>

export type FingerPreset = keyof typeof PRESETS
export const FINGER_PRESETS = Object.keys(PRESETS) as FingerPreset[]

/** A value for every finger control that the arm has, so that nothing is left of the shape before. */
export function presetValuesOf(arm: Chain, preset: FingerPreset): { control: string; value: number }[] {
  const degrees: Partial<Record<FingerRole, number>> = PRESETS[preset]
  return fingerRolesOf(arm).map((role) => ({ control: controlName(role, arm), value: degrees[role] ?? 0 }))
}
