// The names that VRM 1.0 gives to bones and expressions.

export const SIDES = ['left', 'right'] as const
export const LIMBS = { Arm: ['UpperArm', 'LowerArm', 'Hand'], Leg: ['UpperLeg', 'LowerLeg', 'Foot'] }
export const REQUIRED_BONES = [
  'hips',
  'spine',
  'head',
  ...SIDES.flatMap((side) => [...LIMBS.Arm, ...LIMBS.Leg].map((part) => side + part)),
]

/** From the hand out. */
export function fingerBones(side: string, finger: string): string[] {
  const parts = finger === 'thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal']
  return parts.map((part) => side + finger[0].toUpperCase() + finger.slice(1) + part)
}

/** The presets that an app may play by itself, by the kind that another expression can override. */
export const PROCEDURAL = {
  Mouth: ['aa', 'ih', 'ou', 'ee', 'oh'],
  Blink: ['blink', 'blinkLeft', 'blinkRight'],
  LookAt: ['lookLeft', 'lookRight', 'lookDown', 'lookUp'],
}
export const PRESETS = ['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral', ...Object.values(PROCEDURAL).flat()]
