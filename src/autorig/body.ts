// Chooses, among all the twins of a skeleton, those that together make the likeliest body.
import type { LimbType } from '../rig/rig.ts'
import { asBiped, asHalfBiped, type Biped } from './biped.ts'
import { type BoneTree, carries } from './bones.ts'
import { likeliest } from './doubt.ts'
import { type LimbPair, overlap, readAsLimbs } from './limb-pair.ts'
import { findLooseBones, withLooseEnds } from './loose-ends.ts'
import { outlineOf } from './outline.ts'
import { asQuadruped, measuredWhole, type Quadruped } from './quadruped.ts'
import { findTwins } from './twins.ts'

export type Body = Biped | Quadruped

const MOST_PAIRS_OF_TYPE = 32
const UNBELIEVABLE_DOUBT = 30
/** A reading with less than this more doubt is nearly as good. */
const CLOSE_DOUBT = 1.5

/** `hasRival` says that other joints would make limbs nearly as well. */
export function findBody(tree: BoneTree): { body: Body; hasRival: boolean } | null {
  const loose = findLooseBones(tree)
  const twins = findTwins(tree).map((lines) => withLooseEnds(lines, loose))
  const readAs = (type: LimbType): LimbPair[] =>
    twins
      .flatMap((lines) => readAsLimbs(lines, type, tree.isSkinned) ?? [])
      .sort((a, b) => a.doubt - b.doubt)
      .slice(0, MOST_PAIRS_OF_TYPE)
  const [allArms, allLegs] = [readAs('arm'), readAs('leg')]
  const outline = outlineOf(tree)
  const bipeds = [
    ...allLegs.flatMap((legs) => allArms.flatMap((arms) => asBiped(arms, legs, outline) ?? [])),
    ...[...allLegs, ...allArms].flatMap((pair) => asHalfBiped(pair, outline) ?? []),
  ].filter(({ doubt }) => doubt < UNBELIEVABLE_DOUBT)
  const biped = likeliest(bipeds)
  // Four fingers stand on their tips much as an animal does.
  const bipedLimbs = biped ? pairsOf(biped).flatMap((pair) => pair.lower) : []
  const isPartOfLimb = ({ twins, lower }: LimbPair): boolean =>
    bipedLimbs.some((limb) => limb !== lower[0] && carries(limb, twins[0][0]))
  const animalLegs = allLegs.map(measuredWhole)
  const quadrupeds = animalLegs
    .flatMap((a, i) => animalLegs.slice(i + 1).flatMap((b) => asQuadruped(a, b, outline) ?? []))
    .filter(({ legs }) => !legs.some(isPartOfLimb))

  const readings: Body[] = quadrupeds.length > 0 ? quadrupeds : bipeds
  const body = likeliest(readings)
  if (!body) return null
  const isOther = (pair: LimbPair): boolean => !pairsOf(body).some((own) => overlap(own, pair))
  const hasRival = readings.some((other) => other.doubt < body.doubt + CLOSE_DOUBT && pairsOf(other).some(isOther))
  return { body, hasRival }
}

/** A biped's arms come before its legs. */
export function pairsOf(body: Body): LimbPair[] {
  return body.kind === 'biped' ? [body.arms, body.legs].filter((pair) => pair !== null) : body.legs
}
