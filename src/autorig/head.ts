// The head, found from where the limbs are.

import { vec3 } from 'gl-matrix'
import { best } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { direction, distanceAlong } from '../math/vectors.ts'
import type { Biped } from './biped.ts'
import { pairsOf } from './body.ts'
import { type Bone, type BoneTree, carries, lineFrom, skinTipOf } from './bones.ts'
import { type Facing, forwardOf } from './facing.ts'
import type { LimbPair } from './limb-pair.ts'
import { HEAD_NAME } from './names.ts'

/** Eyes, a jaw and hair fan out from a head. A neck has the head and at most one thing more. */
const FEWEST_FEATURES_OF_HEAD = 3
/** As shares of the bone that leads to the crown. */
const SKIN_ABOVE_CROWN = 0.2
const SKIN_ROUND_CROWN = 0.35
/** As a share of the longer. */
const SAME_LENGTH = 0.01
const PLAINLY_MORE_SKIN = 1.2

export function findHead({ bones, isSkinned }: BoneTree, body: Biped, { leftInFile, upInFile }: Facing): Bone | null {
  const limbs = pairsOf(body).flatMap((pair) => pair.twins[0])
  const { rootInFile, upper } = (body.arms ?? body.legs) as LimbPair
  const halfWidth = vec3.distance(upper[0].inFile, rootInFile)
  const candidates = bones.filter(
    (bone) =>
      (!isSkinned || (bone.carriedVertices > 0 && bone.parent !== null)) &&
      limbs.every((limb) => !carries(limb, bone) && !carries(bone, limb)) &&
      distanceAlong(upInFile, rootInFile, bone.inFile) > 0 &&
      Math.abs(distanceAlong(leftInFile, rootInFile, bone.inFile)) < halfWidth,
  )
  const named = candidates.filter((bone) => HEAD_NAME.test(bone.words))
  if (named.length > 0) return heaviest(named)
  // Without shoulders there is no telling where a neck starts.
  if (!body.arms) return null
  const central = new Set(candidates)
  for (const bone of pairedBones(bones, limbs)) central.delete(bone)
  if (central.size === 0) return null
  let bone = heaviest([...central])
  while (!isHead(bone, upInFile) && central.has(heaviest(bone.children))) bone = heaviest(bone.children)
  return bone
}

/** The neck runs forward from the shoulders. Ears and a mane may fork from it anywhere, so skin says most. */
export function findAnimalHead({ bones }: BoneTree, pairs: readonly LimbPair[], facing: Facing): Bone | null {
  const [{ rootInFile, length }] = pairs
  const legs = pairs.flatMap(({ twins }) => twins.flat())
  const paired = pairedBones(bones, legs)
  const ahead = bones.filter(
    (bone) =>
      distanceAlong(forwardOf(facing), rootInFile, skinTipOf(bone)) > 0 &&
      distanceAlong(facing.upInFile, rootInFile, bone.inFile) > -length / 2 &&
      legs.every((leg) => !carries(leg, bone) && !carries(bone, leg)),
  )
  const named = ahead.filter((bone) => HEAD_NAME.test(bone.words))
  if (named.length > 0) return heaviest(named)
  const central = new Set(ahead.filter((bone) => !paired.has(bone)))
  const neck: Bone[] = []
  for (let next = [...central]; next.length > 0; next = neck[neck.length - 1].children.filter((b) => central.has(b))) {
    neck.push(heaviest(next))
  }
  if (neck.length === 0) return null
  const [most, runnerUp] = neck.toSorted((a, b) => b.ownVertices - a.ownVertices)
  const lastFork = neck.findLast((bone) => bone.children.length > 1)
  // A jaw full of teeth can outweigh its skull.
  const isJaw = lastFork && most.parent === lastFork && lastFork.ownVertices > most.ownVertices / 2
  if (!isJaw && most.ownVertices > PLAINLY_MORE_SKIN * (runnerUp?.ownVertices ?? 0)) return most
  return lastFork ?? neck.findLast((bone) => bone.ownVertices > 0) ?? neck[neck.length - 1]
}

/** For a figure with no elbows or knees: what is named so, or what alone rises from between two arms. */
export function findPlainHead({ bones, isSkinned }: BoneTree): Bone | null {
  const named = bones.filter((bone) => HEAD_NAME.test(bone.words) && (!isSkinned || bone.carriedVertices > 0))
  if (named.length > 0) return heaviest(named)
  const paired = pairedBones(bones, [])
  const sides = bones.filter((bone) => paired.has(bone) && !(bone.parent && paired.has(bone.parent)))
  if (sides.length !== 4) return null
  const shoulder = best(sides, ({ inFile }) => inFile[1])
  const above = shoulder.parent?.children.filter((bone) => !paired.has(bone) && bone.inFile[1] > shoulder.inFile[1])
  return above?.length === 1 ? (lineFrom(above[0]).findLast((bone) => bone.ownVertices > 0) ?? null) : null
}

/** Those that come in twos, as braids, ears and wings do, and all under them. */
function pairedBones(bones: readonly Bone[], limbs: readonly Bone[]): Set<Bone> {
  const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= SAME_LENGTH * Math.max(a, b)
  const paired = new Set<Bone>()
  for (const bone of bones) {
    if (bone.parent && paired.has(bone.parent)) paired.add(bone)
    // Children are in order of reach, so twins are neighbours.
    const children = bone.children.filter((child) => !limbs.includes(child))
    for (const [i, child] of children.entries()) {
      const next = children[i + 1]
      if (next && isSame(child.reach, next.reach) && isSame(child.length, next.length)) paired.add(child).add(next)
    }
  }
  return paired
}

/** Asked of each joint up the neck in turn. */
function isHead(bone: Bone, upInFile: Vec3): boolean {
  const { children } = bone
  if (children.length === 0 || children.length >= FEWEST_FEATURES_OF_HEAD) return true
  const next = heaviest(children)
  // A neck ends where the line stops climbing: what follows is a face rig, or hair that hangs.
  const isFalling = (from: Vec3, to: Vec3): boolean => distanceAlong(upInFile, from, to) <= 0
  if (isFalling(bone.inFile, next.inFile) && next.ownVertices <= bone.ownVertices) return true
  const hangs = next.ownVertices > 0 && next.children.length === 1 && isFalling(next.inFile, next.children[0].inFile)
  if (hangs && isFalling(next.inFile, next.skinCentreInFile) && next.ownVertices <= bone.ownVertices) return true
  if (next.children.length === 0 && isCrown(next, bone)) return true
  return bone.carriedVertices > 0 ? bone.ownVertices > next.carriedVertices : children.length > 1
}

/** Whether a last joint marks the top of the head: it has next to no skin above it. */
function isCrown(leaf: Bone, parent: Bone): boolean {
  if (leaf.ownVertices === 0) return leaf.length > parent.length
  const above = distanceAlong(direction(parent.inFile, leaf.inFile), leaf.inFile, leaf.skinCentreInFile)
  // A beak or a snout lies level with its joint, but far out from it.
  const isNear = vec3.distance(leaf.inFile, leaf.skinCentreInFile) < SKIN_ROUND_CROWN * leaf.length
  return above < 0 || (above < SKIN_ABOVE_CROWN * leaf.length && isNear)
}

/** The first of those that carry most skin, or failing that most nodes. */
function heaviest(bones: readonly Bone[]): Bone {
  const nodesOf = (bone: Bone): number => bone.subtreeEnd - bone.node
  return bones.reduce((most, bone) =>
    (bone.carriedVertices - most.carriedVertices || nodesOf(bone) - nodesOf(most)) > 0 ? bone : most,
  )
}
