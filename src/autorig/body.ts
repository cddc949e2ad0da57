// Chooses, among all the twins of a skeleton, those that together make the likeliest body.
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { direction } from '../math/vectors.ts'
import type { LimbType } from '../rig/rig.ts'
import { asBiped, asHalfBiped, type Biped } from './biped.ts'
import { type BoneTree, carries } from './bones.ts'
import { likeliest } from './doubt.ts'
import { type LimbPair, overlap } from './limb-pair.ts'
import { joinLooseEnds } from './loose-ends.ts'
import { outlineOf } from './outline.ts'
import { asQuadruped, measuredWhole, type Quadruped } from './quadruped.ts'
import { readAsLimbs } from './read-limbs.ts'
import { findTwins } from './twins.ts'

export type Body = Biped | Quadruped

const MOST_PAIRS_OF_TYPE = 32
/** It takes more to stand a model up than to rig it where it stands. */
const UNBELIEVABLE_DOUBT = { upright: 30, turned: 20 }
/** The sine of the slope from the feet to the shoulders, below which a body is lying in its file. */
const UPRIGHT_RISE = 0.25
/** An animal read as a person has more doubt than this, beyond that of its limbs. */
const PLAIN_BIPED_DOUBT = 3.5
/** A reading with less than this more doubt is nearly as good. */
const CLOSE_DOUBT = 1.5
const UPRIGHT_COSINE = Math.cos(20 * RADIANS_PER_DEGREE)

/** `hasRival` says that other joints would make limbs nearly as well. */
export function findBody(tree: BoneTree): { body: Body; hasRival: boolean } | null {
  const twins = joinLooseEnds(findTwins(tree), tree)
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
  ].filter(({ doubt, upInFile }) => doubt < UNBELIEVABLE_DOUBT[upInFile[1] > UPRIGHT_RISE ? 'upright' : 'turned'])
  const biped = likeliest(bipeds)
  const animalLegs = allLegs.map(measuredWhole)
  const quadrupeds = animalLegs
    .flatMap((a, i) => animalLegs.slice(i + 1).flatMap((b) => asQuadruped(a, b, outline) ?? []))
    .filter((quadruped) => !biped || !isMisread(quadruped, biped))

  const readings: Body[] = quadrupeds.length > 0 ? quadrupeds : bipeds
  const body = likeliest(readings)
  if (!body) return null
  const isOther = (pair: LimbPair): boolean => !pairsOf(body).some((own) => overlap(own, pair))
  const hasRival = readings.some((other) => other.doubt < body.doubt + CLOSE_DOUBT && pairsOf(other).some(isOther))
  return { body, hasRival }
}

/** Whether what stands on four is only a part of a biped, or a biped seen the wrong way up. */
function isMisread({ legs, upInFile }: Quadruped, biped: Biped): boolean {
  const pairs = pairsOf(biped)
  // Four fingers stand on their tips much as an animal does.
  const extremities = pairs.flatMap(({ lower, end }) => [...lower, ...(end ?? [])])
  if (legs.some(({ twins }) => extremities.some((bone) => carries(bone, twins[0][0])))) return true
  // A raptor would stand on its hands too, if it were tipped forward.
  const standsOnY = biped.legs && direction(biped.legs.tipInFile, biped.legs.rootInFile)[1] > UPRIGHT_COSINE
  if (standsOnY && upInFile.every((part) => Math.abs(part) < UPRIGHT_COSINE)) return true
  const isPlain = pairs.reduce((doubt, pair) => doubt - pair.doubt, biped.doubt) < PLAIN_BIPED_DOUBT
  return isPlain && legs.every((leg) => pairs.some((pair) => overlap(pair, leg)))
}

/** A biped's arms come before its legs. */
export function pairsOf(body: Body): LimbPair[] {
  return body.kind === 'biped' ? [body.arms, body.legs].filter((pair) => pair !== null) : body.legs
}
