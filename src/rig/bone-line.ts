import { quat, vec3 } from 'gl-matrix'
import { across, angleAbout, directionBetween, newQuat, newVec3, shortestTurn } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { FlatPose } from './flat-pose.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** A shorter bone has no direction to speak of. */
export const LEAST_BONE_METRES = 1e-7

const from = newVec3()
const to = newVec3()
const direction = newVec3()
const turn = newQuat()

/** Where a point counts as being for a line. A flat puppet's parts are layered, and its lines all lie at no depth. */
export function onLinePlane(pointInScene: Vec3, pose: PoseBuffer): Vec3 {
  return pose instanceof FlatPose ? pose.putAtDepth(pointInScene, 0) : pointInScene
}

/** A chain as a line of points in scene space, to be shaped freely and then written back. Empty bones are left out. */
export class BoneLine {
  /** One for each bone's start, then the tip. */
  readonly points: Vec3[]
  readonly lengths: Float64Array
  boneCount = 0
  reach = 0
  /** How near the tip can come to the root: above zero if one bone is longer than all the others together. */
  leastSpan = 0
  private readonly joints: readonly number[]
  /** For each bone, where its first joint is in `joints`. */
  private readonly starts: Int32Array

  constructor(joints: readonly number[]) {
    this.joints = joints
    this.points = joints.map(newVec3)
    this.lengths = new Float64Array(joints.length)
    this.starts = new Int32Array(joints.length)
  }

  get root(): Vec3 {
    return this.points[0]
  }

  get tip(): Vec3 {
    return this.points[this.boneCount]
  }

  get span(): number {
    return vec3.distance(this.root, this.tip)
  }

  read(pose: PoseBuffer): void {
    let longest = 0
    this.boneCount = 0
    this.reach = 0
    onLinePlane(pose.positionOf(this.joints[0], this.root), pose)
    for (let i = 1; i < this.joints.length; i++) {
      const next = onLinePlane(pose.positionOf(this.joints[i], this.points[this.boneCount + 1]), pose)
      const length = vec3.distance(this.tip, next)
      if (length < LEAST_BONE_METRES) continue
      this.starts[this.boneCount] = i - 1
      this.lengths[this.boneCount++] = length
      this.reach += length
      longest = Math.max(longest, length)
    }
    this.leastSpan = Math.max(2 * longest - this.reach, 0)
  }

  /** Each joint swings by the least that lines its bone up, so none gains any twist against its parent. */
  write(pose: PoseBuffer): void {
    for (let bone = 0; bone < this.boneCount; bone++) {
      const joint = this.joints[this.starts[bone]]
      directionBetween(direction, pose.positionOf(joint, from), pose.positionOf(this.joints[this.starts[bone] + 1], to))
      this.directionOf(bone, to)
      if (pose instanceof FlatPose) quat.setAxisAngle(turn, pose.normal, angleAbout(direction, to, pose.normal))
      else shortestTurn(turn, direction, to)
      pose.turnBy(joint, turn)
    }
  }

  directionOf(bone: number, out: Vec3): Vec3 {
    vec3.normalize(out, vec3.subtract(out, this.points[bone + 1], this.points[bone]))
    return out
  }

  /** The unit direction from the root to the tip; that of the first bone if they meet. */
  chord(out: Vec3): Vec3 {
    directionBetween(this.directionOf(0, out), this.root, this.tip)
    return out
  }

  /** How far the line lies off an axis through its root, on average, as a share of its reach. */
  bulgeFrom(axis: Readonly<Vec3>, out: Vec3): Vec3 {
    vec3.zero(out)
    for (let bone = 0; bone < this.boneCount; bone++) {
      vec3.subtract(from, vec3.lerp(from, this.points[bone], this.points[bone + 1], 0.5), this.root)
      vec3.scaleAndAdd(out, out, from, this.lengths[bone] / this.reach ** 2)
    }
    return across(out, out, axis)
  }

  /** Turns all that follows a point about it. */
  turnAbout(pivot: number, turnInScene: Readonly<Quat>): void {
    for (let i = pivot + 1; i <= this.boneCount; i++) {
      vec3.transformQuat(from, vec3.subtract(from, this.points[i], this.points[pivot]), turnInScene)
      vec3.add(this.points[i], this.points[pivot], from)
    }
  }

  /** Swings the whole line about its root until the tip lies along a unit axis. */
  aimAlong(axis: Readonly<Vec3>): void {
    this.turnAbout(0, shortestTurn(turn, this.chord(direction), axis))
  }
}
