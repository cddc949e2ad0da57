// Turns a biped's pairs of limbs into chains, and says why where it cannot.
import { vec3 } from 'gl-matrix'
import { type Chain, newChain } from '../rig/rig.ts'
import type { Biped } from './biped.ts'
import { type Bone, type BoneTree, carries } from './bones.ts'
import { type Facing, leftOf } from './facing.ts'
import type { LimbPair } from './limb-pair.ts'

const WORDS = {
  arm: { name: 'Arm', limbs: 'arms', end: 'hand', ends: 'hands' },
  leg: { name: 'Leg', limbs: 'legs', end: 'foot', ends: 'feet' },
} as const
/** Joints nearer than this share of a limb's length are in the same place. */
const SAME_PLACE = 0.05

export function chainsOf(tree: BoneTree, body: Biped, facing: Facing): { chains: Chain[]; warnings: string[] } {
  const chains: Chain[] = []
  const warnings: string[] = []
  for (const type of ['arm', 'leg'] as const) {
    const pair = type === 'arm' ? body.arms : body.legs
    const { name, limbs, end, ends } = WORDS[type]
    const leaveOut = (reason: string): number => warnings.push(`The ${limbs} were not rigged: ${reason}.`)
    if (!pair) leaveOut(`no two matching lines of joints have the shape of ${limbs}`)
    else if (isEndDetached(tree, pair)) leaveOut(`the ${ends} are not parented to them`)
    else if (!pair.end) leaveOut(`they have no ${end} joint`)
    else {
      const left = leftOf(pair, facing)
      for (const side of ['left', 'right'] as const) {
        const at = side === 'left' ? left : 1 - left
        const joints: Chain['joints'] = [pair.upper[at].node, pair.lower[at].node, pair.end[at].node]
        chains.push(
          newChain({
            name: side + name,
            type,
            side,
            joints,
            clavicle: clavicleOf(pair, at)?.node ?? null,
          }),
        )
      }
    }
  }
  return { chains, warnings }
}

/** Whether the limb ends in a bare marker, where a joint from elsewhere in the hierarchy holds the hand or foot. */
function isEndDetached({ bones }: BoneTree, { upper, end, length }: LimbPair): boolean {
  if (!end || end[0].carriedVertices > 0) return false
  return bones.some(
    (bone) =>
      bone.carriedVertices > 0 &&
      upper.every((limb) => !carries(limb, bone) && !carries(bone, limb)) &&
      vec3.distance(bone.inFile, end[0].inFile) < SAME_PLACE * length,
  )
}

/** The nearest joint above the upper arm that belongs to this arm alone, and has some length to swing it by. */
function clavicleOf({ type, twins, upper, length }: LimbPair, side: number): Bone | null {
  if (type !== 'arm') return null
  const above = twins.slice(0, twins.indexOf(upper)).map((couple) => couple[side])
  return above.findLast((bone) => vec3.distance(bone.inFile, upper[side].inFile) > SAME_PLACE * length) ?? null
}
