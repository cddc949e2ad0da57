/** How a skeleton is posed. Joints are indices into the skeleton, as names in files collide. */
export interface Rig {
  body: 'biped' | 'quadruped' | 'other'
  /** The joint that carries the trunk and every limb. */
  hips: number | null
  head: number | null
  chains: Chain[]
}

export interface Chain {
  name: string
  type: 'arm' | 'leg'
  side: 'left' | 'right'
  /** Each lies under the one before, though not always directly. */
  joints: [upper: number, lower: number, end: number]
  clavicle: number | null
}
