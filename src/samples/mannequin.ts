import { PORCELAIN, WALNUT } from './finishes.ts'
import { arm } from './human/arm.ts'
import { hand } from './human/hand.ts'
import { head } from './human/head.ts'
import { leg } from './human/leg.ts'
import { trunk } from './human/trunk.ts'
import { joinRegions, sculpt } from './sculpt/sculpt.ts'

/** A 1.75 m artist's figure in an A-pose, as a GLB. */
export async function buildMannequin(): Promise<Uint8Array> {
  return sculpt({
    name: 'Mannequin',
    ...joinRegions([trunk, head, leg, arm, hand]),
    finishes: [PORCELAIN, WALNUT],
    cellMetres: 0.0035,
    triangleCount: 25_000,
  })
}
