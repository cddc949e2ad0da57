// Chooses, among all the twins of a skeleton, those that together make the likeliest body.
import type { LimbType } from '../rig/rig.ts'
import { asBiped, asHalfBiped, type Biped } from './biped.ts'
import { type BoneTree, carries } from './bones.ts'
import { likeliest } from './doubt.ts'
import { type LimbPair, readAsLimbs } from './limb-pair.ts'
import { outlineOf } from './outline.ts'
import { asQuadruped, type Quadruped } from './quadruped.ts'
import { findTwins } from './twins.ts'

export type Body = Biped | Quadruped

const MOST_PAIRS_OF_TYPE = 32
const UNBELIEVABLE_DOUBT = 30

export function findBody(tree: BoneTree): Body | null {
  const twins = findTwins(tree)
  const readAs = (type: LimbType): LimbPair[] =>
    twins
      .flatMap((lines) => readAsLimbs(lines, type) ?? [])
      .sort((a, b) => a.doubt - b.doubt)
      .slice(0, MOST_PAIRS_OF_TYPE)
  const [allArms, allLegs] = [readAs('arm'), readAs('leg')]
  const outline = outlineOf(tree)
  const quadrupeds = allLegs.flatMap((a, i) => allLegs.slice(i + 1).flatMap((b) => asQuadruped(a, b, outline) ?? []))
  const bipeds = [
    ...allLegs.flatMap((legs) => allArms.flatMap((arms) => asBiped(arms, legs, outline) ?? [])),
    ...[...allLegs, ...allArms].flatMap((pair) => asHalfBiped(pair, outline) ?? []),
  ]
  const biped = likeliest(bipeds.filter(({ doubt }) => doubt < UNBELIEVABLE_DOUBT))
  // Four fingers stand on their tips much as an animal does.
  const bipedLimbs = biped ? pairsOf(biped).flatMap((pair) => pair.lower) : []
  const isPartOfLimb = ({ twins }: LimbPair): boolean => bipedLimbs.some((limb) => carries(limb, twins[0][0]))
  return likeliest(quadrupeds.filter(({ legs }) => !legs.some(isPartOfLimb))) ?? biped
}

export function pairsOf(body: Body): LimbPair[] {
  return body.kind === 'biped' ? [body.arms, body.legs].filter((pair) => pair !== null) : body.legs
}
