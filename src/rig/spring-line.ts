// The points of a spring, and how its joints are bent to follow them.
import { vec3 } from 'gl-matrix'
import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { across, directionBetween, newQuat, newVec3, shortestTurn, unrotate } from '../math/geometry.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import { boneOutOf } from './bone-direction.ts'
import { FlatPose } from './flat-pose.ts'
import type { LimitedJoint } from './joint-limit.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import type { Spring } from './rig.ts'
import { isWithin } from './skeleton.ts'

/** Joints nearer than this are one joint and its pivots. */
const APART_METRES = 1e-5
/** For a lone joint with no skin, whose length nothing tells. */
const USUAL_BONE_METRES = 0.1

const [from, to, direction, wanted, sway] = [newVec3(), newVec3(), newVec3(), newVec3(), newVec3()]
const turn = newQuat()

/** A spring's bones each end at a point: the next joint, or for the last, a tip within its skin. */
export class SpringLine {
  readonly spring: Spring
  /** For each point, how far along the whole it lies at rest, up to 1. */
  readonly shares: readonly number[]
  readonly metres: number
  private readonly tipInLast: Vec3
  private readonly bones: readonly Vec3[]

  constructor(spring: Spring, restPose: PoseBuffer, model: Model, fileToScene: Placement) {
    const { joints } = spring
    this.spring = spring
    this.bones = joints.map(newVec3)
    const tip = tipOffsetOf(joints, restPose, model, fileToScene)
    this.tipInLast = unrotate(tip, tip, restPose.rotationOf(joints[joints.length - 1], turn))
    let metres = 0
    const distances = joints.map((_, i) => {
      metres += vec3.length(this.boneIn(restPose, i, direction))
      return metres
    })
    this.metres = metres
    this.shares = distances.map((distance) => distance / metres)
  }

  pointIn(pose: PoseBuffer, index: number, outInScene: Vec3): Vec3 {
    const { joints } = this.spring
    if (index + 1 < joints.length) return pose.positionOf(joints[index + 1], outInScene)
    vec3.transformQuat(to, this.tipInLast, pose.rotationOf(joints[index], turn))
    return vec3.add(outInScene, pose.positionOf(joints[index], outInScene), to) as Vec3
  }

  /**
   * Leans each bone as if its points were moved by `offsets`, which are in scene space. Only what lies across a bone
   * counts, so it keeps its length, and no jolt can turn it as far as a right angle.
   */
  bend(pose: PoseBuffer, offsets: readonly Readonly<Vec3>[], limits: ReadonlyMap<number, LimitedJoint>): void {
    const { joints, weight } = this.spring
    for (let i = 0; i < joints.length; i++) this.boneIn(pose, i, this.bones[i])
    for (let i = 0; i < joints.length; i++) {
      const bone = this.bones[i]
      if (vec3.length(bone) < APART_METRES) continue
      if (i === 0) vec3.copy(sway, offsets[0])
      else vec3.subtract(sway, offsets[i], offsets[i - 1])
      across(sway, sway, vec3.normalize(direction, bone) as Vec3)
      if (pose instanceof FlatPose) across(sway, sway, pose.normal)
      vec3.normalize(wanted, vec3.scaleAndAdd(wanted, bone, sway, weight))
      directionBetween(direction, pose.positionOf(joints[i], from), this.pointIn(pose, i, sway))
      pose.turnBy(joints[i], shortestTurn(turn, direction, wanted))
      limits.get(joints[i])?.apply(pose)
    }
  }

  private boneIn(pose: PoseBuffer, index: number, out: Vec3): Vec3 {
    return vec3.subtract(out, this.pointIn(pose, index, out), pose.positionOf(this.spring.joints[index], from)) as Vec3
  }
}

/** From the last joint to twice as far as the middle of its skin. With no skin, its bone is as long as the one before. */
function tipOffsetOf(joints: readonly number[], restPose: PoseBuffer, model: Model, fileToScene: Placement): Vec3 {
  const last = joints[joints.length - 1]
  const { owners, positionsInFile } = model.surface
  const middle = newVec3()
  let count = 0
  for (let vertex = 0; vertex < owners.length; vertex++) {
    if (!isWithin(model.skeleton, owners[vertex], last)) continue
    for (let axis = 0; axis < 3; axis++) middle[axis] += positionsInFile[3 * vertex + axis]
    count++
  }
  const origin = restPose.positionOf(last, newVec3())
  const before = joints.length > 1 ? vec3.distance(origin, restPose.positionOf(joints[joints.length - 2], to)) : 0
  if (count > 0) {
    transformPoint(middle, vec3.scale(middle, middle, 1 / count) as Vec3, affineOfPlacement(fileToScene), 0)
    vec3.scale(middle, vec3.subtract(middle, middle, origin), 2)
    // Skin that only caps the end says little of which way it points.
    if (vec3.length(middle) > Math.max(before / 2, APART_METRES)) return middle
  }
  return vec3.scale(middle, boneOutOf(last, restPose), before > APART_METRES ? before : USUAL_BONE_METRES) as Vec3
}
