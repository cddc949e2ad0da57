// Feet, paws and hands that a file parents to its root, where they served as IK handles, and not to their limbs.
import { vec3 } from 'gl-matrix'
import { type Bone, type BoneTree, carries, skinTipOf } from './bones.ts'
import { mainLine, type Twins } from './twins.ts'

/** A bone with skin of its own that lies far from any skin above it. */
export interface LooseBone {
  bone: Bone
  /** The nearest bone above it that has skin. */
  anchor: Bone | null
  /** The distance between the two. */
  gap: number
}

const MOST_LOOSE_BONES = 64
// These two are over the length of the limb's last bone.
const MOST_OFF_TIP = 0.5
const LONGEST_FOOT = 1.5
/** A foot's anchor is this many times farther from it than its knee is. A skirt's or a pouch's is near. */
const LEAST_GAP = 1.3

export function findLooseBones({ bones }: BoneTree): LooseBone[] {
  const anchors = new Map<Bone, Bone | null>()
  for (const bone of bones) {
    const { parent } = bone
    anchors.set(bone, parent && (parent.ownVertices > 0 ? parent : (anchors.get(parent) ?? null)))
  }
  return [...anchors]
    .filter(([bone]) => bone.ownVertices > 0)
    .map(([bone, anchor]) => ({
      bone,
      anchor,
      gap: anchor ? vec3.distance(anchor.inFile, bone.inFile) : Number.MAX_VALUE,
    }))
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST_LOOSE_BONES)
}

/** Carries twins on into the loose bones that lie where both of them end. */
export function withLooseEnds(twins: Twins, loose: readonly LooseBone[]): Twins {
  const last = twins.findLastIndex((couple) => couple.every((bone) => bone.carriedVertices > 0))
  if (last < 1) return twins
  const [one, other] = twins[last].map((lower, side) => looseBonesAt(lower, twins[0][side], loose)[0])
  if (!one || !other || carries(one, other) || carries(other, one)) return twins
  return [...twins.slice(0, last + 1), ...mainLine([[one, other]])]
}

/** The last place along twins that truly lies under their first. */
export function lastOwnStepOf(twins: Twins): number {
  return twins.findLastIndex(([bone]) => carries(twins[0][0], bone))
}

/** The loose bones at the tip of a limb's last bone, the nearest to that bone first. */
export function looseBonesAt(lower: Bone, top: Bone, loose: readonly LooseBone[]): Bone[] {
  const tips = [skinTipOf(lower), ...lower.children.slice(0, 1).map((marker) => marker.inFile)]
  const span = Math.max(...tips.map((tip) => vec3.distance(lower.inFile, tip)))
  const fromLower = (bone: Bone): number => vec3.distance(lower.inFile, bone.inFile)
  return loose
    .filter(
      ({ bone, anchor, gap }) =>
        !carries(top, bone) &&
        !carries(bone, top) &&
        (!anchor || carries(anchor, top)) &&
        gap > LEAST_GAP * fromLower(bone) &&
        bone.reach - bone.length < LONGEST_FOOT * span &&
        tips.some((tip) => vec3.distance(tip, bone.inFile) < MOST_OFF_TIP * span),
    )
    .map(({ bone }) => bone)
    .sort((a, b) => fromLower(a) - fromLower(b))
}

/** The topmost bones that carry these and no other skin, nor the limb itself. */
export function topmostOf(bones: readonly Bone[], limb: Bone): Bone[] {
  const skinUnder = (top: Bone): number =>
    bones.reduce((count, bone) => count + (carries(top, bone) ? bone.carriedVertices : 0), 0)
  const tops = bones.map((bone) => {
    let top = bone
    while (top.parent && !carries(top.parent, limb) && top.parent.carriedVertices === skinUnder(top.parent)) {
      top = top.parent
    }
    return top
  })
  return [...new Set(tops)]
}
