// The fingers of a hand: which lines of joints they are, which is the thumb, and which of their joints bend.

import { vec3 } from 'gl-matrix'
import { angleBetween } from '../math/geometry.ts'
import { best, total } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { direction, distanceAlong, sum } from '../math/vectors.ts'
import { FINGER_NAMES, type Finger } from '../rig/rig.ts'
import { type Bone, lineFrom, skinTipOf } from './bones.ts'
import { FINGER_PATTERNS, GEAR_NAME, MARKER_NAME, TWIST_NAME } from './names.ts'

interface Hand {
  /** The bones that leave it. */
  branches: readonly Bone[]
  wristInFile: Vec3
  armLength: number
  forwardInFile: Vec3
}

/** A finger's joints, from the first that is its alone to the last that moves anything. */
interface Digit {
  bones: Bone[]
  /** The same, less a bone of the palm. */
  pastPalm: Bone[]
  tipInFile: Vec3
}

const MOST = { jointsOfFinger: 3, jointsInLine: 8, lines: 16 }
/** Over the arm's length. Anything longer is a sword or a sleeve. */
const LONGEST_FINGER = 0.9
/** A side branch with less than this share of its line's reach only corrects the skin. */
const LEAST_BRANCH = 0.35
/** How far a thumb stands out from the fingers: the share by which it starts nearer the wrist, plus its right angles. */
const LEAST_ODDNESS = 0.3

export function fingersOf(hand: Hand): Finger[] {
  const lines = linesFrom(hand.branches).slice(0, MOST.lines)
  const all = lines.map((line) => digitOf(line, hand.wristInFile)).filter((digit) => isFinger(digit, hand))
  const longest = Math.max(...all.map(({ bones }) => bones.length))
  // Unnamed, a lone joint among jointed fingers is a helper, and a short line alone is the hand itself.
  const fewestJoints = all.length === 1 ? MOST.jointsOfFinger : Math.min(longest, 2)
  const digits = all.filter((digit) => digit.bones.length >= fewestJoints || (nameOf(digit) && longest <= 2))
  const names = digits.map(nameOf)
  const areNamed = !names.includes(undefined) && new Set(names).size === names.length
  const byName = areNamed ? FINGER_NAMES.map((name) => digits[names.indexOf(name)]) : inOrder(digits, hand)
  return FINGER_NAMES.flatMap((name, i) => {
    const bones = name === 'thumb' ? byName[i]?.bones : byName[i]?.pastPalm
    return bones ? { name, joints: bones.slice(0, MOST.jointsOfFinger).map(({ node }) => node) } : []
  })
}

/** A bone from which several fingers grow is part of the palm, and belongs to none. */
function linesFrom(branches: readonly Bone[]): Bone[][] {
  return branches.slice(0, MOST.lines).flatMap((first) => {
    const line = lineFrom(first)
    if (line.length > MOST.jointsInLine) return []
    const fingersUnder = ({ children }: Bone): Bone[] =>
      children.filter((child) => child.children.length > 0 && child.reach > LEAST_BRANCH * children[0].reach)
    const palm = line.find((bone) => fingersUnder(bone).length > 1)
    return palm ? linesFrom(fingersUnder(palm)) : [line]
  })
}

function digitOf(line: readonly Bone[], wristInFile: Vec3): Digit {
  const last = line[line.length - 1]
  const isMarker = (bone: Bone): boolean =>
    line[0].carriedVertices > 0 ? bone.carriedVertices === 0 : bone === last && MARKER_NAME.test(bone.words)
  const isPivot = (bone: Bone, i: number): boolean => i > 0 && bone.length < 0.01 * line[0].reach
  const bones = line.filter((bone, i) => !isMarker(bone) && !isPivot(bone, i))
  const [first, second] = bones
  // A bone of the palm is longer than the way from the wrist to it. With only three joints it must be plainly so.
  const share = bones.length > MOST.jointsOfFinger ? 1 : 0.5
  const isPalm = second && vec3.distance(wristInFile, first.inFile) < share * vec3.distance(first.inFile, second.inFile)
  return { bones, pastPalm: isPalm ? bones.slice(1) : bones, tipInFile: skinTipOf(last) }
}

function isFinger({ bones: [first], tipInFile }: Digit, { armLength, wristInFile }: Hand): boolean {
  if (!first || GEAR_NAME.test(first.words) || TWIST_NAME.test(first.words)) return false
  return vec3.distance(wristInFile, tipInFile) < LONGEST_FINGER * armLength
}

function nameOf({ bones }: Digit): Finger['name'] | undefined {
  return FINGER_NAMES.find((name) => FINGER_PATTERNS[name].test(bones[bones.length - 1].words))
}

/** The thumb, or a gap for it, and then the fingers as they lie away from it. */
function inOrder(digits: readonly Digit[], { wristInFile, forwardInFile }: Hand): (Digit | undefined)[] {
  if (digits.length < 2) return [undefined, ...digits]
  const knuckleOf = ({ pastPalm }: Digit): Vec3 => pastPalm[0].inFile
  const fromWrist = (digit: Digit): number => vec3.distance(wristInFile, knuckleOf(digit))
  const aimOf = (digit: Digit): Vec3 => direction(knuckleOf(digit), digit.pastPalm[1]?.inFile ?? digit.tipInFile)
  const oddnessOf = (digit: Digit): number => {
    const others = digits.filter((other) => other !== digit)
    const usualDistance = total(others.map(fromWrist)) / others.length
    const rightAngles = angleBetween(aimOf(digit), others.map(aimOf).reduce(sum)) / (Math.PI / 2)
    return 1 - fromWrist(digit) / usualDistance + rightAngles
  }
  const oddest = best(digits, oddnessOf)
  const thumb = digits.length >= FINGER_NAMES.length || oddnessOf(oddest) > LEAST_ODDNESS ? oddest : undefined
  const fingers = digits.filter((digit) => digit !== thumb)

  const farthestFrom = (from: Digit): Digit =>
    best(fingers, (finger) => vec3.distance(knuckleOf(from), knuckleOf(finger)))
  const edge = farthestFrom(fingers[0])
  const [from, to] = [knuckleOf(edge), knuckleOf(farthestFrom(edge))]
  const row = direction(from, to)
  // With no thumb, the index finger is the one in front.
  const toIndex = thumb
    ? distanceAlong(row, from, thumb.tipInFile) + distanceAlong(row, to, knuckleOf(thumb))
    : vec3.dot(row, forwardInFile)
  return [thumb, ...fingers.sort((a, b) => Math.sign(toIndex) * distanceAlong(row, knuckleOf(a), knuckleOf(b)))]
}
