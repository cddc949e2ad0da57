// What the fitting of either body ends with: limbs that are mirrored, slightly bent and inside.
import { vec3 } from 'gl-matrix'
import { across, directionBetween, newVec3 } from '../math/geometry.ts'
import { best } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { between } from './blends.ts'
import { pointsAround } from './paths.ts'
import type { Template } from './templates.ts'
import type { Volume } from './volume.ts'

/** In cells, by the template's names. */
export type Joints = Record<string, Vec3>

export interface Figure {
  joints: Joints
  warnings: string[]
}

/** A mesh that covers this much of its mirror image is meant to be symmetric. */
const SYMMETRIC_SHARE = 0.97
/** Over the figure's height: limbs that differ by less are in the same pose. */
const SAME_POSE_SHARE = 0.035
/** How far a hinge lies off the straight at the least, over its limb's length. It makes about 7 degrees. */
const SLIGHT_BEND_SHARE = 0.03
const LEAST_BONE_CELLS = 0.5

/** Names a pair of limbs by their sides, and makes them mirror images if they nearly are. */
export function pairOf(volume: Volume, [left, right]: Joints[]): Joints {
  const mirrored = ([x, y, z]: Vec3): Vec3 => [2 * volume.midX - x, y, z]
  const names = Object.keys(left).filter((name) => name in right)
  const isSamePose = names.every(
    (name) => vec3.distance(left[name], mirrored(right[name])) < SAME_POSE_SHARE * volume.top,
  )
  const isMirrored = isSamePose || (volume.symmetry > SYMMETRIC_SHARE && !volume.isFlatAlong(0))
  return Object.fromEntries(
    names.flatMap((name) => {
      const onLeft = inside(volume, isSamePose ? between(left[name], mirrored(right[name]), 0.5) : left[name])
      return [
        [`Left${name}`, onLeft],
        [`Right${name}`, isMirrored ? mirrored(onLeft) : inside(volume, right[name])],
      ]
    }),
  )
}

/** Moves an elbow or knee a little its natural way, unless it is bent already, so that IK knows how it folds. */
export function bent(volume: Volume, root: Vec3, hinge: Vec3, end: Vec3, toward: Readonly<Vec3>): Vec3 {
  const axis: Vec3 = [0, -1, 0]
  const least = SLIGHT_BEND_SHARE * directionBetween(axis, root, end)
  const offStraight = across(newVec3(), vec3.subtract(newVec3(), hinge, root) as Vec3, axis)
  if (vec3.length(offStraight) > 4 * least) return hinge
  const way = vec3.normalize(newVec3(), across(newVec3(), toward, axis))
  const lacking = Math.min(Math.max(least - vec3.dot(offStraight, way), 0), 0.6 * volume.depthAt(...hinge))
  return vec3.scaleAndAdd(newVec3(), hinge, way, lacking) as Vec3
}

/** A bone of no length cannot be posed, and a shapeless mesh can put two joints in one place. */
export function spacedOut(joints: Joints, template: Template): Joints {
  const spaced = { ...joints }
  for (const { name, parent } of template.joints) {
    if (parent === null || !(name in spaced) || vec3.distance(spaced[name], spaced[parent]) > LEAST_BONE_CELLS) continue
    const [x, y, z] = spaced[parent]
    spaced[name] = [x, y + (/^(Left|Right)/.test(name) ? -1 : 1), z]
  }
  return spaced
}

/** A point in the air moves into the nearest flesh, if any is near. */
function inside(volume: Volume, point: Vec3): Vec3 {
  if (volume.depthAt(...point) > 0) return point
  const near = pointsAround(point, 0.1 * volume.top).filter((at) => volume.depthAt(...at) > 0)
  return best(near, (at) => 1.5 * Math.min(volume.depthAt(...at), 2) - vec3.distance(at, point)) ?? point
}
