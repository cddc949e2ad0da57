// Limbs come in pairs. Twins are matched by their bones' lengths, which no pose, axis or name can change.

import { vec3 } from 'gl-matrix'
import { total } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { midpoint } from '../math/vectors.ts'
import type { Bone, BoneTree } from './bones.ts'
import { areMirrorNames } from './names.ts'

/** A joint and its counterpart. Which of them is the left one is not yet known. */
export type Couple = readonly [Bone, Bone]
/** Two like lines of joints that leave one fork, from the fork outwards. */
export type Twins = readonly Couple[]

/** Counterparts may differ by this share of the longer bone, and by this share of all that they lead to. */
const LENGTH_SLACK = { ofBone: 0.25, ofReach: 0.02 }
/** Lines closer together than this share of their length are copies of one limb, such as its IK and FK chains. */
const LEAST_SEPARATION = 0.03
/** A side branch with this share of its line's reach may be the true limb, beside a wing, a sleeve or a skirt. */
const RIVAL_BRANCH_SHARE = 0.2
/** The weight of a measure that only decides between equals. */
const TIE_BREAK = 0.03
/** The cosine within which a couple lies along the file's X, as most bodies' sides do. */
const ACROSS_X = 0.98
/** Bounds on the search, far above what a body needs, so that a huge hierarchy costs no more than a small one. */
const MOST = { forks: 48, branchesOfFork: 24, branchesInLine: 8, linesOfBranch: 6, jointsInLine: 20, twins: 96 }

/** The longest twins in a skeleton: its arms and legs, but also its wings, braids, skirt panels and fingers. */
export function findTwins({ bones, roots, isSkinned }: BoneTree): Twins[] {
  return [roots, ...bones.map((bone) => bone.children)]
    .filter((branches) => branches.length > 1 && (!isSkinned || branches[1].carriedVertices > 0))
    .sort((a, b) => b[1].reach - a[1].reach)
    .slice(0, MOST.forks)
    .flatMap((branches) => couplesAmong(branches).flatMap(linesFrom))
    .filter((twins) => separationOf(twins) > LEAST_SEPARATION * lengthOf(twins) && lengthOf(twins) > 0)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MOST.twins)
}

export const gapOf = ([a, b]: Couple): number => vec3.distance(a.inFile, b.inFile)
export const middleOf = ([a, b]: Couple): Vec3 => midpoint(a.inFile, b.inFile)

/** Gives each branch of a fork the partner that it matches farthest, or of equals the nearest. */
function couplesAmong(allBranches: readonly Bone[]): Couple[] {
  const branches = allBranches.slice(0, MOST.branchesOfFork)
  const matches = branches
    .flatMap((a, i) => branches.slice(i + 1).map((b): Couple => [a, b]))
    .filter(isAlike)
    .map((couple) => ({ couple, likeness: likenessOf(mainLine([couple])) }))
    .sort((a, b) => b.likeness - a.likeness)
  return withoutRepeats(matches.map(({ couple }) => couple))
}

function likenessOf(twins: Twins): number {
  const mismatch = twins.reduce((total, couple) => total + mismatchOf(couple), 0)
  const separation = separationOf(twins)
  if (separation <= LEAST_SEPARATION * lengthOf(twins)) return Number.NEGATIVE_INFINITY
  // A boxy animal's four legs are all alike, and its left and right no nearer together than its front and back.
  const [a, b] = twins[1] ?? twins[0]
  const isMirrored = areMirrorNames(a.words, b.words)
  const isAcrossX = Math.abs(a.inFile[0] - b.inFile[0]) > ACROSS_X * gapOf([a, b])
  return lengthOf(twins) - mismatch - TIE_BREAK * separation * (isMirrored ? 0 : isAcrossX ? 0.5 : 1)
}

/** The main line from a couple, and those that turn off it into a rival branch. */
function linesFrom(first: Couple): Twins[] {
  const main = mainLine([first])
  const rivals = main.flatMap((couple, step) =>
    childCouples(couple)
      .slice(1)
      .filter(([bone]) => bone.reach > RIVAL_BRANCH_SHARE * first[0].reach)
      .map((rival) => [...main.slice(0, step + 1), rival]),
  )
  return [main, ...rivals.slice(0, MOST.linesOfBranch - 1).map(mainLine)]
}

/** Carries twins on, along the farthest-reaching bones that both sides have. */
export function mainLine(start: Twins): Twins {
  const line = [...start]
  while (line.length < MOST.jointsInLine) {
    const [next] = childCouples(line[line.length - 1])
    if (!next) break
    line.push(next)
  }
  return line
}

/** Farthest-reaching first. What only one side has, such as a weapon, finds no partner. */
function childCouples([a, b]: Couple): Couple[] {
  const others = b.children.slice(0, MOST.branchesInLine)
  const matches = a.children
    .slice(0, MOST.branchesInLine)
    .flatMap((child) => others.map((other): Couple => [child, other]))
    .filter(isAlike)
    .sort((one, other) => mismatchOf(one) - mismatchOf(other))
  return withoutRepeats(matches).sort(([one], [other]) => other.reach - one.reach)
}

/** Names can vouch for limbs that were built unequal, such as a brute's one great arm. */
function isAlike([a, b]: Couple): boolean {
  const slack = LENGTH_SLACK.ofBone * Math.max(a.length, b.length) + LENGTH_SLACK.ofReach * Math.min(a.reach, b.reach)
  return Math.abs(a.length - b.length) <= slack || areMirrorNames(a.words, b.words)
}

function mismatchOf([a, b]: Couple): number {
  return Math.abs(a.length - b.length) + TIE_BREAK * Math.abs(a.reach - b.reach)
}

function withoutRepeats(couples: readonly Couple[]): Couple[] {
  const kept: Couple[] = []
  for (const couple of couples) if (!kept.some(([a, b]) => couple.includes(a) || couple.includes(b))) kept.push(couple)
  return kept
}

function lengthOf(twins: Twins): number {
  return total(twins.slice(1).map(([bone]) => bone.length))
}

function separationOf(twins: Twins): number {
  return Math.max(...twins.map(gapOf))
}
