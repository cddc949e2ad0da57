// Which end of an animal is its front. Knees and hocks point both ways, so other signs vote.

import { total } from '../math/lists.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { distanceAlong, midpoint } from '../math/vectors.ts'
import { type Bone, type BoneTree, carries, commonCarrier, skinTipOf } from './bones.ts'
import type { LimbPair } from './limb-pair.ts'
import { FRONT_LEG_NAME, HEAD_NAME, HIND_LEG_NAME, TAIL_NAME } from './names.ts'
import type { Quadruped } from './quadruped.ts'

const SAY = { toes: 3, skin: 3, height: 1, forks: 1.5, root: 1.5, headName: 4, tailName: 3, legName: 2 }
// These three are over a leg's length.
const CLEAR_TOES = 0.08
const CLEAR_HEIGHT = 0.3
/** Above this, a bone is not part of a paw. */
const PAW_HEIGHT = 0.25

/** Positive where `forward` points toward the head. */
export function votesOfQuadruped({ bones }: BoneTree, { legs }: Quadruped, forward: Vec3, up: Vec3): number {
  const [rear, fore] = legs.toSorted((a, b) => distanceAlong(forward, b.rootInFile, a.rootInFile))
  const middle = midpoint(rear.rootInFile, fore.rootInFile)
  const halfTrunk = distanceAlong(forward, middle, fore.rootInFile)
  const ahead = (point: Vec3): number => distanceAlong(forward, middle, point) / halfTrunk
  const tops = legs.flatMap(({ twins }) => [twins[0], twins[twins.length - 1]].flat())
  const trunk = bones.filter((bone) => tops.every((top) => !carries(top, bone) && !carries(bone, top)))
  const [before, behind] = [1, -1].map((sign) => trunk.filter((bone) => sign * ahead(bone.skinCentreInFile) > 1))

  /** From -1 to 1: how much more of something there is before the legs than behind them. */
  const excess = (measure: (bone: Bone) => number | boolean): number => {
    const [a, b] = [before, behind].map((part) => total(part.map(measure).map(Number)))
    return a + b > 0 ? (a - b) / (a + b) : 0
  }
  const heightOf = (part: Bone[]): number =>
    part.reduce((most, bone) => Math.max(most, distanceAlong(up, middle, bone.skinCentreInFile)), 0)
  const root = commonCarrier(legs.flatMap(({ upper }) => upper))
  return (
    (SAY.toes * (toesAheadOf(rear, forward, up) + toesAheadOf(fore, forward, up))) / 2 +
    SAY.skin * excess((bone) => bone.ownVertices) +
    SAY.height * clamp((heightOf(before) - heightOf(behind)) / (CLEAR_HEIGHT * fore.length), -1, 1) +
    SAY.forks * excess((bone) => bone.children.length > 1) -
    SAY.root * clamp(root ? ahead(root.inFile) : 0, -1, 1) +
    SAY.headName * excess((bone) => HEAD_NAME.test(bone.words)) -
    SAY.tailName * excess((bone) => TAIL_NAME.test(bone.words)) +
    SAY.legName * (namedFront(fore) - namedFront(rear))
  )
}

function toesAheadOf({ twins, length }: LimbPair, forward: Vec3, up: Vec3): number {
  const aheads = [0, 1].map((side) => {
    const tip = skinTipOf(twins[twins.length - 1][side])
    const paw = twins.find((couple) => distanceAlong(up, tip, couple[side].inFile) < PAW_HEIGHT * length)
    return paw ? distanceAlong(forward, paw[side].inFile, tip) : 0
  })
  return clamp((aheads[0] + aheads[1]) / 2 / (CLEAR_TOES * length), -1, 1)
}

/** 1 for a front leg's name, -1 for a hind leg's, and 0 for neither. */
function namedFront({ lower: [{ words }] }: LimbPair): number {
  return Number(FRONT_LEG_NAME.test(words)) - Number(HIND_LEG_NAME.test(words))
}
