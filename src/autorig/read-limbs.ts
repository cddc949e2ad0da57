// Reads twins as arms or as legs: which joints are the upper, lower and end ones, and how believable that is.

import { vec3 } from 'gl-matrix'
import { angleBetween } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { direction, distanceAlong, offset, offsetFromSegment, scaled, sum } from '../math/vectors.ts'
import type { LimbType } from '../rig/rig.ts'
import { type Bone, skinTipOf } from './bones.ts'
import { doubtAbove, doubtBelow, doubtOfRatio, likeliest, type Norm } from './doubt.ts'
import { fingerCountOf, hasFingers, type LimbPair, pairOf } from './limb-pair.ts'
import { lastOwnStepOf } from './loose-ends.ts'
import { APPENDAGE_NAME, LIMB_JOINT_NAMES } from './names.ts'
import { gapOf, type Twins } from './twins.ts'

/** Places along a line of joints. An end one past the last joint is where the skin ends. */
type Steps = readonly [upper: number, lower: number, end: number]

const LOWER_OVER_UPPER: Norm = { usual: 0.95, spread: 1.5 }
const BEND_RADIANS: Norm = { usual: 0, spread: 70 * RADIANS_PER_DEGREE }
// These three are over the limb's length.
const GAP_BETWEEN_SIDES: Record<LimbType, Norm> = {
  arm: { usual: 0.7, spread: 1.7 },
  leg: { usual: 0.3, spread: 2.5 },
}
/** A clavicle runs along its arm, but a pelvis bone runs across its leg. */
const LINE_BEFORE_UPPER: Record<LimbType, Norm> = {
  arm: { usual: 0.3, spread: 0.15 },
  leg: { usual: 0.1, spread: 0.1 },
}
const LINE_BEYOND_END: Norm = { usual: 0.35, spread: 0.15 }
/** A twist joint lies on its bone. This is over that bone's length. */
const TWIST_OFF_BONE: Norm = { usual: 0.02, spread: 0.05 }
/** Of two joints close together at a shoulder, the second is the arm's. */
const TWIST_ALONG_BONE: Norm = { usual: 0.25, spread: 0.1 }
const DOUBT = { twistJoint: 0.4, noEndJoint: 3, bareBone: 4, mitten: -2.5, fittingName: -2.5, appendageName: 10 }
/** Fingers speak for an arm, and less strongly against a leg, which may have toes. */
const DOUBT_OF_FINGERS: Record<LimbType, number> = { arm: -4, leg: 1 }

export function readAsLimbs(twins: Twins, type: LimbType, isSkinned: boolean): LimbPair | null {
  const line = twins.map(([bone]) => bone)
  const last = line[line.length - 1]
  const points = line.map((bone) => bone.inFile)
  if (last.ownVertices > 0) points.push(skinTipOf(last))
  else if (!isSkinned && line.length === 2) points.push(guessedEndOf(line[0], last))
  const hand = line.findLastIndex(hasFingers)
  const lastEnd = type === 'arm' && hand >= 0 ? hand : line.length - 1
  const namedSteps = LIMB_JOINT_NAMES[type].map((pattern) => line.findIndex((bone) => pattern.test(bone.words)))
  const isMitten = (step: number): boolean => hand < 0 && step < line.length && fingerCountOf(line[step]) === 2
  const movesSkin = (from: number, to: number): boolean =>
    line[from].ownVertices > 0 || line[from].carriedVertices > (line[to]?.carriedVertices ?? 0)

  const best = likeliest(
    everySteps(points.length, Math.min(lastEnd + 1, lastOwnStepOf(twins) + 1)).map((steps) => ({
      steps,
      doubt:
        doubtOfShape(points, steps, type) +
        doubtOfRatio(gapOf(twins[steps[0]]) / lengthOf(points, steps), GAP_BETWEEN_SIDES[type]) +
        DOUBT.fittingName * steps.filter((step, i) => step === namedSteps[i]).length +
        (type === 'arm' && isMitten(steps[2]) ? DOUBT.mitten : 0) +
        (steps[2] > lastEnd ? DOUBT.noEndJoint : 0) +
        (isSkinned && !movesSkin(steps[0], steps[1]) ? DOUBT.bareBone : 0) +
        (isSkinned && line[steps[1]].carriedVertices === 0 ? Number.POSITIVE_INFINITY : 0),
    })),
  )
  if (!best || best.doubt === Number.POSITIVE_INFINITY) return null
  const [upper, lower, end] = best.steps
  const isAppendage = APPENDAGE_NAME.test(line[lower].words) && !namedSteps.includes(lower)
  return {
    ...pairOf(type, twins, twins[upper], twins[lower], end > lastEnd ? null : twins[end]),
    length: lengthOf(points, best.steps),
    doubt: best.doubt + (hand >= lower ? DOUBT_OF_FINGERS[type] : 0) + (isAppendage ? DOUBT.appendageName : 0),
  }
}

/** Where a limb with no skin to go by ends: straight on, and as far again. */
export function guessedEndOf(upper: Bone, lower: Bone): Vec3 {
  return sum(lower.inFile, scaled(offset(upper.inFile, lower.inFile), LOWER_OVER_UPPER.usual))
}

function everySteps(pointCount: number, lastEnd: number): Steps[] {
  const all: Steps[] = []
  for (let end = 2; end < Math.min(pointCount, lastEnd + 1); end++) {
    for (let lower = 1; lower < end; lower++) for (let upper = 0; upper < lower; upper++) all.push([upper, lower, end])
  }
  return all
}

function doubtOfShape(points: readonly Vec3[], steps: Steps, type: LimbType): number {
  const [upper, lower, end] = steps.map((step) => points[step])
  const length = lengthOf(points, steps)
  // Measured along the limb, so that a long foot counts only by its height. An arm has no such corners to excuse.
  let beforeUpper = distanceAlong(direction(upper, lower), points[0], upper)
  let beyondEnd = distanceAlong(direction(lower, end), end, points[points.length - 1])
  if (type === 'arm') {
    beforeUpper = vec3.distance(points[0], upper)
    // The very last point may be the tip of whatever the hand holds.
    const toLastJoint = vec3.distance(end, points[Math.max(steps[2], points.length - 2)])
    if (toLastJoint > 0) beyondEnd = Math.max(Math.min(beyondEnd, 2 * toLastJoint), toLastJoint)
  }
  return (
    doubtOfRatio(vec3.distance(lower, end) / vec3.distance(upper, lower), LOWER_OVER_UPPER) +
    doubtAbove(angleBetween(offset(upper, lower), offset(lower, end)), BEND_RADIANS) +
    doubtAbove(beforeUpper / length, LINE_BEFORE_UPPER[type]) +
    doubtAbove(beyondEnd / length, LINE_BEYOND_END) +
    doubtOfTwists(points, steps[0], steps[1]) +
    doubtOfTwists(points, steps[1], steps[2])
  )
}

function doubtOfTwists(points: readonly Vec3[], from: number, to: number): number {
  const boneLength = vec3.distance(points[from], points[to])
  let doubt = 0
  for (let step = from + 1; step < to; step++) {
    const offBone = vec3.length(offsetFromSegment(points[step], points[from], points[to]))
    const along = vec3.distance(points[from], points[step]) / boneLength
    doubt += DOUBT.twistJoint + doubtAbove(offBone / boneLength, TWIST_OFF_BONE) + doubtBelow(along, TWIST_ALONG_BONE)
  }
  return doubt
}

function lengthOf(points: readonly Vec3[], [upper, lower, end]: Steps): number {
  return vec3.distance(points[upper], points[lower]) + vec3.distance(points[lower], points[end])
}
