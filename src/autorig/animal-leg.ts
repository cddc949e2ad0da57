// Which joints of an animal's leg make its chain. Animals keep to no proportions, so height above the ground decides.
import { vec3 } from 'gl-matrix'
import { angleBetween } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { type LimbPair } from './limb-pair.ts'
import { lastOwnStepOf } from './loose-ends.ts'
import { TWIST_NAME } from './names.ts'
import type { Couple } from './twins.ts'
import { distanceAlong, midpoint, offset } from './vectors.ts'

/** The joints of a pair of chains. */
export interface LimbJoints {
  /** All before the end: two, or three where there is a hock. */
  bends: Couple[]
  /** Null where the file has none. */
  end: Couple | null
}

/** Shares of the leg's height. No hock is lower than the first, and no paw higher than the second. */
const PAW_HEIGHT = { surely: 0.12, atMost: 0.3 }
/** A hock, or a horse's knee, is about half as high as the joint above it, and a paw about a third. */
const PAW_OVER_JOINT_ABOVE = 0.42
/** A bone of the pelvis or the shoulder is short against the leg, or starts near the spine, or lies level. */
const GIRDLE = { length: 0.15, gap: 0.6, offDownRadians: 65 * RADIANS_PER_DEGREE }
/** As a share of the bones on either side. */
const SAME_PLACE = 0.02

/** A front leg gets three joints: those of an elbow, or on a hoofed animal those of its knee. */
export function animalLegOf(pair: LimbPair, upInFile: Vec3, isHind: boolean): LimbJoints {
  const { twins, tipInFile } = pair
  const heightOf = ([a, b]: Couple): number => distanceAlong(upInFile, tipInFile, midpoint(a.inFile, b.inFile))
  const loose: Couple | undefined = twins[lastOwnStepOf(twins) + 1]
  const line = withoutSplits(loose ? twins.slice(0, twins.indexOf(loose) + 1) : twins, pair.length)
  const height = Math.max(...line.map(heightOf))
  const isLow = (step: number, share: number): boolean => heightOf(line[step]) < share * height
  const isPaw = (couple: Couple, step: number): boolean => {
    const isLastBone = couple[0].children.every((child) => child.children.length === 0 && child.ownVertices === 0)
    const isFarBelow = heightOf(couple) < PAW_OVER_JOINT_ABOVE * heightOf(line[step - 1])
    return isLow(step, PAW_HEIGHT.surely) || (isLow(step, PAW_HEIGHT.atMost) && (isFarBelow || isLastBone))
  }
  const last = line[line.length - 1]
  const marker = line.length > 2 && last[0].ownVertices === 0 ? last : null
  const end = loose ?? line.find((couple, step) => step >= 2 && isPaw(couple, step)) ?? marker
  const above = end ? line.slice(0, line.indexOf(end)) : line
  if (above.length < 2) return { bends: [pair.upper, pair.lower], end: pair.end }
  const bends = above.slice(isHind ? -3 : -2)
  return { bends: bends.length > 2 && isGirdle(bends[0], bends[1], upInFile, height) ? bends.slice(1) : bends, end }
}

function isGirdle(couple: Couple, next: Couple, upInFile: Vec3, legHeight: number): boolean {
  const gapOf = ([a, b]: Couple): number => vec3.distance(a.inFile, b.inFile)
  const upward = offset(next[0].inFile, couple[0].inFile)
  return (
    vec3.length(upward) < GIRDLE.length * legHeight ||
    gapOf(couple) < GIRDLE.gap * gapOf(next) ||
    angleBetween(upward, upInFile) > GIRDLE.offDownRadians
  )
}

/** Leaves out pivots, twist joints, and the joints with which Rigify cuts each bone exactly in half. */
function withoutSplits(twins: readonly Couple[], legLength: number): Couple[] {
  const kept = [twins[0]]
  for (let step = 1; step < twins.length; step++) {
    const [before, bone, after] = [twins[step - 1][0], twins[step][0], twins[step + 1]?.[0]]
    const isPivot = vec3.distance(before.inFile, bone.inFile) < SAME_PLACE * legLength
    const isHalfway =
      after &&
      kept.includes(twins[step - 1]) &&
      vec3.distance(bone.inFile, midpoint(before.inFile, after.inFile)) < (SAME_PLACE / 4) * legLength
    if (!after || !(isPivot || isHalfway || TWIST_NAME.test(bone.words))) kept.push(twins[step])
  }
  // A straight leg of two equal bones has its knee halfway too.
  return twins.length < 5 ? [...twins] : kept
}
