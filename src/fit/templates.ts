// The skeletons that are fitted into a bare mesh. A joint with no child owns the skin beyond it.
import type { Chain } from '../rig/rig.ts'

export const BODIES = ['biped', 'quadruped'] as const
export type Body = (typeof BODIES)[number]

export interface Template {
  /** Parents first. Toes and the tail are optional: a mesh that has none gets none. */
  joints: { name: string; parent: string | null }[]
  hips: string
  chest: string
  head: string
  chains: { name: string; type: Chain['type']; side: Chain['side']; joints: string[]; clavicle: string | null }[]
}

/** The last one marks the tip. */
export const TAIL = ['Tail1', 'Tail2', 'Tail3', 'Tail4', 'Tail5']
const TRUNK = ['Hips', 'Spine', 'Chest', 'Neck', 'Head']

interface LimbPlan {
  chain: string
  type: Chain['type']
  parent: string
  clavicle?: string
  joints: string[]
  toes?: string
}

function lineUnder(parent: string | null, names: string[]): Template['joints'] {
  return names.map((name, at) => ({ name, parent: names[at - 1] ?? parent }))
}

function templateWith(limbs: LimbPlan[]): Template {
  const joints = lineUnder(null, TRUNK)
  const chains: Template['chains'] = []
  for (const { chain, type, parent, clavicle, joints: bending, toes } of limbs) {
    for (const side of ['left', 'right'] as const) {
      const sided = (name: string): string => (side === 'left' ? 'Left' : 'Right') + name
      joints.push(...lineUnder(parent, [clavicle ?? [], bending, toes ?? []].flat().map(sided)))
      chains.push({
        name: side + chain,
        type,
        side,
        joints: bending.map(sided),
        clavicle: clavicle ? sided(clavicle) : null,
      })
    }
  }
  joints.push(...lineUnder('Hips', TAIL))
  chains.push({ name: 'tail', type: 'long', side: 'centre', joints: TAIL, clavicle: null })
  return { joints, hips: 'Hips', chest: 'Chest', head: 'Head', chains }
}

export const TEMPLATES: Record<Body, Template> = {
  biped: templateWith([
    { chain: 'Arm', type: 'arm', parent: 'Chest', clavicle: 'Shoulder', joints: ['UpperArm', 'LowerArm', 'Hand'] },
    { chain: 'Leg', type: 'leg', parent: 'Hips', joints: ['UpperLeg', 'LowerLeg', 'Foot'], toes: 'Toes' },
  ]),
  quadruped: templateWith([
    { chain: 'FrontLeg', type: 'leg', parent: 'Chest', joints: ['FrontUpperLeg', 'FrontLowerLeg', 'FrontFoot'] },
    { chain: 'HindLeg', type: 'leg', parent: 'Hips', joints: ['HindUpperLeg', 'HindLowerLeg', 'HindHock', 'HindFoot'] },
  ]),
}
