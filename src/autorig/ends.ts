// The joint that a chain ends at, which the file may lack or may keep elsewhere.
import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../math/types.ts'
import { direction, offset, scaled, sum, unit } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { type Bone, type BoneTree, carries } from './bones.ts'
import { findLooseBones, looseBonesAt, topmostOf } from './loose-ends.ts'
import { guessedEndOf } from './read-limbs.ts'

/** One limb's joints. */
interface Limb {
  isLeg: boolean
  /** Every bone along it, from the trunk to the fingertips or the toes. */
  line: readonly Bone[]
  /** The same of the other side's limb. */
  otherLine: readonly Bone[]
  bends: readonly Bone[]
  end: Bone | null
}

interface LimbEnd {
  /** Null where one must be added, under `parent`. */
  joint: Bone | null
  parent: Bone
  inFile: Vec3
  carried: Bone[]
}

/** Over the lower bone's length. A marker farther than this from the foot marks something else. */
const MOST_MARKER_OFF_FOOT = 0.2
/** The share of a bone's skin, along its length, that counts as its far end. */
const FAR_END = 0.3

export function endOfLimb(model: Model, tree: BoneTree, limb: Limb): LimbEnd {
  const { line, bends, end } = limb
  const [top] = line
  const lower = bends[bends.length - 1]
  const parent = line.findLast((bone) => carries(top, bone)) as Bone
  const isLoose = parent !== line[line.length - 1]
  const loose = isLoose ? looseBonesAt(parent, top, findLooseBones(tree)) : []
  // The other foot may stand as near to this leg as its own toes do.
  const step = line.indexOf(parent) + 1
  const own = loose.filter(
    ({ inFile }) => vec3.distance(inFile, line[step].inFile) < vec3.distance(inFile, limb.otherLine[step].inFile),
  )
  const carried = topmostOf(own, top)
  if (end && carries(lower, end)) return { joint: end, parent: lower, inFile: end.inFile, carried }
  if (end) {
    const slack = MOST_MARKER_OFF_FOOT * vec3.distance(lower.inFile, end.inFile)
    const marker = parent.children.find((child) => vec3.distance(child.inFile, end.inFile) < slack)
    return { joint: marker ?? null, parent, inFile: (marker ?? end).inFile, carried }
  }
  // Fingers that grow straight from the forearm meet where its hand would be.
  const [finger] = line.slice(line.indexOf(lower) + 1)
  if (finger?.length && !limb.isLeg && lower.children.length > 1) {
    const fingers = lower.children.filter(({ inFile }) => vec3.distance(inFile, finger.inFile) < finger.length / 2)
    const inFile = scaled(fingers.map((bone) => bone.inFile).reduce(sum), 1 / fingers.length)
    return { joint: null, parent: lower, inFile, carried: fingers }
  }
  const upper = bends[bends.length - 2]
  return { joint: null, parent: lower, inFile: skinEndOf(model, upper, lower, limb.isLeg), carried }
}

function skinEndOf({ surface: { positionsInFile, owners } }: Model, upper: Bone, lower: Bone, isLeg: boolean): Vec3 {
  const points: Vec3[] = []
  // What a skinned bone holds is not part of it.
  const end = owners.includes(lower.node) && lower.children.length === 0 ? lower.node + 1 : lower.subtreeEnd
  for (let vertex = 0, at = 0; vertex < owners.length; vertex++, at += 3) {
    if (owners[vertex] < lower.node || owners[vertex] >= end) continue
    points.push(offset(lower.inFile, [positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2]]))
  }
  const extentAlong = (axis: Vec3): number => points.reduce((most, point) => Math.max(most, vec3.dot(point, axis)), 0)
  const straightOn = direction(upper.inFile, lower.inFile)
  const toSkin = unit(points.reduce(sum, [0, 0, 0]))
  // A shoe draws the skin's middle forward, which would make a straight knee look bent backward.
  const aside = offset(scaled(straightOn, vec3.dot(toSkin, straightOn)), toSkin)
  const far = (1 - FAR_END) * extentAlong(straightOn)
  const isStraight = isLeg && far > 0 && points.some((p) => vec3.dot(p, straightOn) > far && vec3.dot(p, aside) <= 0)
  const axis = isStraight ? straightOn : toSkin
  const length = extentAlong(axis)
  return length > 0 ? sum(lower.inFile, scaled(axis, length)) : guessedEndOf(upper, lower)
}
