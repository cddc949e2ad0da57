// The hips and the head, found from where the limbs are.
import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../math/types.ts'
import type { Biped } from './biped.ts'
import { type Body, pairsOf } from './body.ts'
import { type Bone, type BoneTree, carries, commonCarrier } from './bones.ts'
import type { Facing } from './facing.ts'
import type { LimbPair } from './limb-pair.ts'
import { HEAD_NAME } from './names.ts'
import { direction, distanceAlong } from './vectors.ts'

/** Eyes, a jaw and hair fan out from a head. A neck has the head and at most one thing more. */
const FEWEST_FEATURES_OF_HEAD = 3
/** As a share of the bone that leads to the crown. */
const SKIN_ABOVE_CROWN = 0.2
/** As a share of the longer. */
const SAME_LENGTH = 0.01

export function findHips({ bones, isSkinned }: BoneTree, body: Body | null, head: Bone | null): Bone | null {
  if (!body) return commonCarrier(bones.filter((bone) => !isSkinned || bone.ownVertices > 0))
  let hips = commonCarrier([...pairsOf(body).flatMap((pair) => pair.upper), ...(head ? [head] : [])])
  if (body.kind !== 'biped' || !body.legs) return hips
  // A 3ds Max Biped hangs its thighs from the first spine joint, above the pelvis.
  const { rootInFile } = body.legs
  const distanceFromLegs = (bone: Bone): number => vec3.distance(bone.inFile, rootInFile)
  while (hips?.parent?.children.length === 1 && distanceFromLegs(hips.parent) < distanceFromLegs(hips) / 2) {
    hips = hips.parent
  }
  return hips
}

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
  for (const bone of pairedBones(bones)) central.delete(bone)
  if (central.size === 0) return null
  let bone = heaviest([...central])
  while (!isHead(bone, upInFile) && central.has(heaviest(bone.children))) bone = heaviest(bone.children)
  return bone
}

/** Those that come in twos, as braids, ears and wings do, and all under them. */
function pairedBones(bones: readonly Bone[]): Set<Bone> {
  const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= SAME_LENGTH * Math.max(a, b)
  const paired = new Set<Bone>()
  for (const bone of bones) {
    if (bone.parent && paired.has(bone.parent)) paired.add(bone)
    // Children are in order of reach, so twins are neighbours.
    for (const [i, child] of bone.children.entries()) {
      const next = bone.children[i + 1]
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
  if (distanceAlong(upInFile, bone.inFile, next.inFile) <= 0 && next.ownVertices <= bone.ownVertices) return true
  if (next.children.length === 0 && isCrown(next, bone)) return true
  return bone.carriedVertices > 0 ? bone.ownVertices > next.carriedVertices : children.length > 1
}

/** Whether a last joint marks the top of the head: it has next to no skin above it. */
function isCrown(leaf: Bone, parent: Bone): boolean {
  if (leaf.ownVertices === 0) return leaf.length > parent.length
  return (
    distanceAlong(direction(parent.inFile, leaf.inFile), leaf.inFile, leaf.skinCentreInFile) <
    SKIN_ABOVE_CROWN * leaf.length
  )
}

/** The first of those that carry most skin, or failing that most nodes. */
function heaviest(bones: readonly Bone[]): Bone {
  const nodesOf = (bone: Bone): number => bone.subtreeEnd - bone.node
  return bones.reduce((best, bone) =>
    (bone.carriedVertices - best.carriedVertices || nodesOf(bone) - nodesOf(best)) > 0 ? bone : best,
  )
}
