// Feet, paws and hands that a file parents to its root, where they served as IK handles, and not to their limbs.
import { vec3 } from 'gl-matrix'
import { angleBetween } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { offset } from '../math/vectors.ts'
import { type Bone, type BoneTree, carries, skinTipOf } from './bones.ts'
import { type Couple, mainLine, type Twins } from './twins.ts'

/** A bone with skin of its own that lies far from any skin above it. */
interface LooseBone {
  bone: Bone
  /** The nearest bone above it that has skin. */
  anchor: Bone | null
  /** The distance between the two. */
  gap: number
}

const MOST_LOOSE_BONES = 64
// A foot lies about where the shin's skin ends, and is not much longer than the shin.
const LEAST_OVER_SKIN = 0.5
const MOST_OVER_SPAN = 1.7
const MOST_OFF_WAY_RADIANS = 30 * RADIANS_PER_DEGREE
/** Over the shin's length. A foot is far from its anchor, where a skirt or a pouch is near. */
const LEAST_GAP = 1.3
/** Over the length of its line. Nothing hangs from a bone as short as a finger's. */
const SHORTEST_LOWER = 0.1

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

/** Carries twins on into the loose bones that lie where both of them end. Those are then no limbs of their own. */
export function joinLooseEnds(allTwins: readonly Twins[], tree: BoneTree): Twins[] {
  const loose = findLooseBones(tree)
  const joined = allTwins.map((twins) => withLooseEnds(twins, loose))
  const feet = joined.flatMap((twins) => {
    const foot = twins[lastOwnStepOf(twins) + 1]
    return foot && foot[0].reach - foot[0].length < twins[1][0].reach ? foot : []
  })
  const isFootOf = ([top]: Couple, foot: Bone): boolean =>
    carries(top, foot) && top.carriedVertices === foot.carriedVertices
  return joined.filter(([first]) => !feet.some((foot) => isFootOf(first, foot)))
}

function withLooseEnds(twins: Twins, loose: readonly LooseBone[]): Twins {
  const last = twins.findLastIndex((couple) => couple.every((bone) => bone.carriedVertices > 0))
  if (last < 1 || twins[last][0].length < SHORTEST_LOWER * twins[1][0].reach) return twins
  const [one, other] = twins[last].map((lower, side) => {
    const isOwn = ({ inFile }: Bone): boolean =>
      vec3.distance(inFile, skinTipOf(lower)) < vec3.distance(inFile, skinTipOf(twins[last][1 - side]))
    const found = looseBonesAt(lower, twins[0][side], loose)
    return found.find(isOwn) ?? found[0]
  })
  if (!one || !other || carries(one, other) || carries(other, one)) return twins
  return [...twins.slice(0, last + 1), ...mainLine([[one, other]])]
}

/** The last place along twins that truly lies under their first. */
export function lastOwnStepOf(twins: Twins): number {
  return twins.findLastIndex(([bone]) => carries(twins[0][0], bone))
}

/** The loose bones at the tip of a limb's last bone, the nearest to that bone first. */
export function looseBonesAt(lower: Bone, top: Bone, loose: readonly LooseBone[]): Bone[] {
  const fromLower = (point: Vec3): number => vec3.distance(lower.inFile, point)
  const tips = [skinTipOf(lower), ...lower.children.slice(0, 1).map((marker) => marker.inFile)]
  // A coarse mesh may give a shin only the vertices at its knee, so the thigh also shows its way and its length.
  const span = Math.max(lower.length, ...tips.map(fromLower))
  const ways = [...tips.map((tip) => offset(lower.inFile, tip)), offset((lower.parent ?? lower).inFile, lower.inFile)]
  const isAtTip = ({ inFile }: Bone): boolean =>
    fromLower(inFile) > LEAST_OVER_SKIN * lower.skinLength &&
    fromLower(inFile) < MOST_OVER_SPAN * span &&
    ways.some((way) => vec3.length(way) > 0 && angleBetween(way, offset(lower.inFile, inFile)) < MOST_OFF_WAY_RADIANS)
  return loose
    .filter(
      ({ bone, anchor, gap }) =>
        !carries(top, bone) &&
        !carries(bone, top) &&
        (!anchor || carries(anchor, top)) &&
        gap > LEAST_GAP * span &&
        bone.reach - bone.length < MOST_OVER_SPAN * span &&
        isAtTip(bone),
    )
    .map(({ bone }) => bone)
    .sort((a, b) => fromLower(a.inFile) - fromLower(b.inFile))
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
