// A tail is a lone line of joints that leaves the trunk at the hips and trails behind.
import { vec3 } from 'gl-matrix'
import { LIMITS } from '../document/limits.ts'
import { distanceAlong } from '../math/vectors.ts'
import { type Chain, newChain } from '../rig/rig.ts'
import { pathBetween, type Skeleton } from '../rig/skeleton.ts'
import { type Body, pairsOf } from './body.ts'
import { type Bone, type BoneTree, carries, lineFrom, skinTipOf } from './bones.ts'
import { type Facing, forwardOf } from './facing.ts'
import type { LimbPair } from './limb-pair.ts'
import { GEAR_NAME, TAIL_NAME } from './names.ts'
import { gapOf } from './twins.ts'

/** Over the leg's length: how far from the hips a tail may start. An animal's rump may be long against its legs. */
const NEAR_HIPS = { biped: 0.4, quadruped: 1.5 }
/** Over its own length: how far an unnamed tail must trail behind its root. A loincloth hangs straight down. */
const LEAST_TRAIL = { biped: 0.3, quadruped: -0.5 }
/** Over the leg's length. What starts farther ahead of the hips is a wing or a saddle. */
const MOST_AHEAD = 0.3
const FEWEST_UNNAMED_JOINTS = { biped: 3, quadruped: 2 }
/** A line with this share of another's length is of a kind with it, as the panels of a skirt are. */
const LIKE_LENGTH = 0.6
const MOST_LINES = 64

/** `legs` are those nearest the tail. */
export function findTail(skeleton: Skeleton, tree: BoneTree, body: Body, legs: LimbPair, facing: Facing): Chain | null {
  const { rootInFile, upper, length } = legs
  const near = Math.max(NEAR_HIPS[body.kind] * length, gapOf(upper))
  const isNear = (bone: Bone): boolean => vec3.distance(bone.inFile, rootInFile) < near
  const lines = strandsOf(tree, body, isNear).map(lineFrom)
  const offMiddle = (bone: Bone): number => Math.abs(distanceAlong(facing.leftInFile, rootInFile, bone.inFile))
  const realJointsOf = (line: Bone[]): number => line.filter((b) => !tree.isSkinned || b.carriedVertices > 0).length

  const named = lines.filter((line) => realJointsOf(line) > 1 && TAIL_NAME.test(line[1].words))
  const hasShape = (line: Bone[]): boolean => {
    const [first, tip] = [line[0], skinTipOf(line[line.length - 1])]
    const isLike = (other: Bone[]): boolean => other !== line && lengthOf(other) > LIKE_LENGTH * lengthOf(line)
    return (
      isNear(first) &&
      realJointsOf(line) >= FEWEST_UNNAMED_JOINTS[body.kind] &&
      !GEAR_NAME.test(line[1].words) &&
      offMiddle(first) < offMiddle(upper[0]) / 2 &&
      distanceAlong(forwardOf(facing), rootInFile, first.inFile) < MOST_AHEAD * length &&
      distanceAlong(forwardOf(facing), rootInFile, tip) < 0 &&
      distanceAlong(forwardOf(facing), tip, first.inFile) > LEAST_TRAIL[body.kind] * lengthOf(line) &&
      (body.kind === 'quadruped' || !lines.some((other) => isLike(other) && isPanel(other)))
    )
  }
  const isPanel = (line: Bone[]): boolean => isNear(line[0]) && line.length > 1
  const worth = (line: Bone[]): number => lengthOf(line) - offMiddle(line[line.length - 1])
  const [tail] = (named.length > 0 ? named : lines.filter(hasShape)).sort((a, b) => worth(b) - worth(a))
  if (!tail || !(lengthOf(tail) > 0)) return null
  const joints = pathBetween(skeleton, tail[0].node, tail[tail.length - 1].node).slice(0, LIMITS.chainJoints)
  return newChain({ name: 'tail', type: 'long', side: 'centre', joints })
}

/** The first bones of the lines that leave the trunk and are no limb. A hub at the hips is looked through. */
function strandsOf({ roots }: BoneTree, body: Body, isNearHips: (bone: Bone) => boolean): Bone[] {
  const limbs = pairsOf(body).flatMap(({ twins }) => [twins[0], twins[twins.length - 1]].flat())
  const strands: Bone[] = []
  const waiting = [...roots]
  for (const bone of waiting) {
    if (limbs.includes(bone)) continue
    const [first, second] = bone.children
    const isHub = second && isNearHips(bone) && second.reach > LIKE_LENGTH * first.reach
    const isPivot = first && first.length < 0.01 * first.reach
    if (isHub || isPivot || limbs.some((limb) => carries(bone, limb)))
      waiting.push(...bone.children.slice(0, MOST_LINES))
    else strands.push(bone)
  }
  return strands.sort((a, b) => b.reach - a.reach).slice(0, MOST_LINES)
}

function lengthOf([first]: readonly Bone[]): number {
  return first.reach - first.length
}
