// Which joints of an animal's leg make its chain. Animals keep to no proportions, so height above the ground decides.
import { vec3 } from 'gl-matrix'
import { angleBetween } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { distanceAlong, midpoint, offset } from '../math/vectors.ts'
import { hasFingers, type LimbPair } from './limb-pair.ts'
import { lastOwnStepOf } from './loose-ends.ts'
import { TWIST_NAME } from './names.ts'
import { type Couple, gapOf, middleOf } from './twins.ts'

/** The joints of a pair of chains. */
export interface LimbJoints {
  /** All before the end: two, or three where there is a hock. */
  bends: Couple[]
  /** Null where the file has none. */
  end: Couple | null
}

/** Shares of the leg's height. No hock is lower than the first, and no paw higher than the last. */
const PAW_HEIGHT = { surely: 0.12, ofLastBone: 0.22, atMost: 0.3 }
/** A hock, or a horse's knee, is about half as high as the joint above it, and a paw about a third. */
const PAW_OVER_JOINT_ABOVE = 0.42
/** A bone of the pelvis or the shoulder is short against the leg, or starts near the spine, or lies level. */
const GIRDLE = { length: 0.15, gap: 0.6, offDownRadians: 65 * RADIANS_PER_DEGREE }
/** Over the leg's length. */
const SAME_PLACE = { ofPivot: 0.02, ofHalfway: 0.003 }

/** A front leg gets three joints: those of an elbow, or on a hoofed animal those of its knee. */
export function animalLegOf(pair: LimbPair, upInFile: Vec3, isHind: boolean): LimbJoints {
  const { twins, tipInFile } = pair
  const heightOf = (couple: Couple): number => distanceAlong(upInFile, tipInFile, middleOf(couple))
  const loose: Couple | undefined = twins[lastOwnStepOf(twins) + 1]
  const line = withoutSplits(loose ? twins.slice(0, twins.indexOf(loose) + 1) : twins, pair.length)
  const height = Math.max(...line.map(heightOf))
  const isLow = (step: number, share: number): boolean => heightOf(line[step]) < share * height
  const isPaw = (couple: Couple, step: number): boolean => {
    const isLastBone = couple[0].children.every((child) => child.children.length === 0 && child.ownVertices === 0)
    const isFarBelow = heightOf(couple) < PAW_OVER_JOINT_ABOVE * heightOf(line[step - 1])
    if (hasFingers(couple[0])) return true
    return (
      isLow(step, isLastBone ? PAW_HEIGHT.ofLastBone : PAW_HEIGHT.surely) ||
      (isLow(step, PAW_HEIGHT.atMost) && isFarBelow)
    )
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
  const upward = offset(next[0].inFile, couple[0].inFile)
  return (
    vec3.length(upward) < GIRDLE.length * legHeight ||
    gapOf(couple) < GIRDLE.gap * gapOf(next) ||
    angleBetween(upward, upInFile) > GIRDLE.offDownRadians
  )
}

/** Leaves out pivots, twist joints, and the joints with which Rigify cuts each bone exactly in half. */
function withoutSplits(twins: readonly Couple[], legLength: number): Couple[] {
  const isAt = ([bone]: Couple, point: Vec3, share: number): boolean =>
    vec3.distance(bone.inFile, point) < share * legLength
  const line = twins.filter((couple, step) => {
    const next = twins[step + 1]
    return !next || !(isAt(couple, next[0].inFile, SAME_PLACE.ofPivot) || TWIST_NAME.test(couple[0].words))
  })
  const isHalfway = (step: number): boolean =>
    step > 0 &&
    step < line.length - 1 &&
    isAt(line[step], midpoint(line[step - 1][0].inFile, line[step + 1][0].inFile), SAME_PLACE.ofHalfway) &&
    !isHalfway(step - 1)
  const whole = line.filter((_, step) => !isHalfway(step))
  // A straight leg of two equal bones has its knee halfway too, but Rigify cuts more than one bone.
  return whole.length < line.length - 1 ? whole : line
}
