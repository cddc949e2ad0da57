import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { direction, scaled, sum } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { isStray, measureSkin } from './bone-skin.ts'
import { wordsOf } from './names.ts'

/** A joint at rest, with nothing of its local axes or of the plain nodes round it. Lengths are in the file's units. */
export interface Bone {
  node: number
  /** One past its last descendant's node. */
  subtreeEnd: number
  words: string
  inFile: Vec3
  parent: Bone | null
  /** Farthest-reaching first. Where some carry skin, those that carry none (IK handles, poles, sockets) are left out. */
  children: Bone[]
  /** The distance from its parent. */
  length: number
  /** The longest way from its parent, through it, to a leaf. */
  reach: number
  ownVertices: number
  /** Its own vertices and those of all under it. */
  carriedVertices: number
  /** The middle of its own vertices, less those of what it holds, or the joint itself where it has none. */
  skinCentreInFile: Vec3
  /** How far its own vertices go past the joint, toward their middle. */
  skinLength: number
}

export interface BoneTree {
  /** Parents first. */
  bones: Bone[]
  roots: Bone[]
  /** If not, vertices say nothing of which joints matter. */
  isSkinned: boolean
}

/** With fewer joints that move vertices, the model is a bare skeleton holding a prop or two. */
const FEWEST_SKINNED_JOINTS = 4
/** As a share of a bone's reach. */
const NO_LENGTH = 1e-4

export function boneTreeOf({ skeleton, surface }: Model): BoneTree {
  const restInFile = new PoseBuffer(skeleton)
  const isJoint = new Set(skeleton.joints)
  const carriers: (Bone | null)[] = []
  const bones: Bone[] = []
  for (const [node, parentNode] of skeleton.parents.entries()) {
    const parent = parentNode < 0 ? null : carriers[parentNode]
    carriers[node] = parent
    if (!isJoint.has(node)) continue
    const inFile = restInFile.positionOf(node, newVec3())
    const bone: Bone = {
      node,
      subtreeEnd: skeleton.subtreeEnds[node],
      words: wordsOf(skeleton.names[node]),
      inFile,
      parent,
      children: [],
      length: parent ? vec3.distance(parent.inFile, inFile) : 0,
      reach: 0,
      ownVertices: 0,
      carriedVertices: 0,
      skinCentreInFile: [...inFile],
      skinLength: 0,
    }
    parent?.children.push(bone)
    carriers[node] = bone
    bones.push(bone)
  }

  measureSkin(surface, carriers)
  const isSkinned = bones.filter((bone) => bone.ownVertices > 0).length >= FEWEST_SKINNED_JOINTS
  for (const bone of bones.toReversed()) {
    bone.carriedVertices = bone.children.reduce((count, child) => count + child.carriedVertices, bone.ownVertices)
    bone.children = thoseThatMatter(bone.children, isSkinned).filter((child) => !isStray(child, bone))
    bone.reach = bone.length + (bone.children[0]?.reach ?? 0)
  }
  const roots = bones.filter((bone) => !bone.parent)
  return { bones, roots: thoseThatMatter(roots, isSkinned), isSkinned }
}

/** Whether `bone` is `ancestor` or lies under it. */
export function carries(ancestor: Bone, bone: Bone): boolean {
  return bone.node >= ancestor.node && bone.node < ancestor.subtreeEnd
}

/** Where a last bone ends. Skin that lies all round its joint shows no direction, and so counts for little. */
export function skinTipOf({ inFile, skinCentreInFile, skinLength }: Bone): Vec3 {
  const length = Math.min(skinLength, 2 * vec3.distance(inFile, skinCentreInFile))
  return sum(inFile, scaled(direction(inFile, skinCentreInFile), length))
}

/** A bone and its farthest-reaching descendants, down to a leaf. */
export function lineFrom(first: Bone): Bone[] {
  const line: Bone[] = []
  for (let bone: Bone | undefined = first; bone; bone = bone.children[0]) line.push(bone)
  return line
}

/** The lowest bone that carries all of these. */
export function commonCarrier(bones: readonly Bone[]): Bone | null {
  let carrier: Bone | null = bones[0] ?? null
  for (const bone of bones) while (carrier && !carries(carrier, bone)) carrier = carrier.parent
  return carrier
}

function thoseThatMatter(siblings: Bone[], isSkinned: boolean): Bone[] {
  const skinned = isSkinned ? siblings.filter((bone) => bone.carriedVertices > 0) : []
  return (skinned.length > 0 ? skinned.map(pastSpacer) : siblings).sort((a, b) => b.reach - a.reach)
}

/** Steps over a node that adds neither a bone nor skin, such as an FBX pivot or a mirror, which one side may lack. */
function pastSpacer(bone: Bone): Bone {
  const [child] = bone.children
  if (bone.ownVertices > 0 || bone.children.length !== 1) return bone
  if (Math.min(bone.length, child.length) > NO_LENGTH * bone.reach) return bone
  child.length += bone.length
  child.reach = bone.reach
  return child
}
