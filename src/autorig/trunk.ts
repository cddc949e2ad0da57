// The hips and the head, found from where the limbs are.
import { vec3 } from 'gl-matrix'
import type { Biped, Body } from './body.ts'
import { type Bone, type BoneTree, carries, commonCarrier } from './bones.ts'
import type { Facing } from './facing.ts'
import type { LimbPair } from './limb-pair.ts'
import { HEAD_NAME } from './names.ts'
import { distanceAlong } from './vectors.ts'

/** Eyes, a jaw and hair fan out from a head. A neck has the head and at most one thing more. */
const FEWEST_FEATURES_OF_HEAD = 3

export function pairsOf(body: Body): LimbPair[] {
  return body.kind === 'biped' ? [body.arms, body.legs].filter((pair) => pair !== null) : body.legs
}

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
  if (candidates.length === 0) return null
  let bone = heaviest(candidates)
  while (!isHead(bone)) bone = heaviest(bone.children)
  return bone
}

/** Asked of each joint up the neck in turn. */
function isHead(bone: Bone): boolean {
  const { children } = bone
  if (children.length === 0 || children.length >= FEWEST_FEATURES_OF_HEAD) return true
  if (bone.carriedVertices > 0) return bone.ownVertices >= heaviest(children).carriedVertices
  const leadsToCrown = children[0].children.length === 0 && children[0].length > bone.length
  return children.length > 1 || leadsToCrown
}

/** The first of those that carry most skin, or failing that most nodes. */
function heaviest(bones: readonly Bone[]): Bone {
  const nodesOf = (bone: Bone): number => bone.subtreeEnd - bone.node
  return bones.reduce((best, bone) =>
    (bone.carriedVertices - best.carriedVertices || nodesOf(bone) - nodesOf(best)) > 0 ? bone : best,
  )
}
