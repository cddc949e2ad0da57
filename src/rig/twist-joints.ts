// Joints along a bone that spread its roll over the skin, so that a wrist or a shoulder does not pinch.
import { quat, vec3 } from 'gl-matrix'
import { directionBetween, newQuat, newVec3, turnBetween, unrotate } from '../math/geometry.ts'
import { smoothstep, wrapRadians } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { AT_END, findTwistJoints } from './find-twist-joints.ts'
import type { Limb } from './limb.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { childrenOf } from './skeleton.ts'

/** A joint swung right back has no roll to speak of. Its roll fades from where half the swing has this cosine. */
const FOLDED_BACK = 0.2

interface TwistJoint {
  node: number
  /** How much it rolls with the neighbour and not with its bone. */
  share: number
  /** With room to note where each is, as they must stay there. */
  children: { node: number; position: Vec3; rotation: Quat }[]
}

const start = newVec3()
const tip = newVec3()
const axisInScene = newVec3()
const axisInBone = newVec3()
const boneRotation = newQuat()
const turn = newQuat()

/** One bone's twist joints, and the neighbour that rolls against the bone at one of its ends. */
class RollingBone {
  readonly joints: readonly TwistJoint[]
  /** Twist joints that hang from the bone above, and must be taken along. */
  readonly strays: readonly { node: number; offsetInBone: Vec3; rotationInBone: Quat }[]
  private readonly node: number
  private readonly tipNode: number
  private readonly neighbour: number
  private readonly notedInBone = newQuat()

  constructor(node: number, tipNode: number, neighbourAt: 'start' | 'tip', restPose: PoseBuffer, model: Model) {
    const { skeleton } = model
    this.node = node
    this.tipNode = tipNode
    this.neighbour = neighbourAt === 'tip' ? tipNode : skeleton.parents[node]
    const found = findTwistJoints(node, tipNode, restPose, model)
    this.strays = found.strays.map((stray) => ({ node: stray, offsetInBone: newVec3(), rotationInBone: newQuat() }))
    this.joints = found.joints
      .map(({ joint, along }) => ({
        node: joint,
        share: neighbourAt === 'tip' ? along : 1 - along,
        children: childrenOf(skeleton, joint).map((child) => ({
          node: child,
          position: newVec3(),
          rotation: newQuat(),
        })),
      }))
      .filter(({ share }) => share > AT_END)
  }

  note(pose: PoseBuffer): void {
    if (this.joints.length > 0) this.neighbourInBone(pose, this.notedInBone)
    for (const { node, offsetInBone, rotationInBone } of this.strays) {
      vec3.subtract(offsetInBone, pose.positionOf(node, offsetInBone), pose.positionOf(this.node, start))
      unrotate(offsetInBone, offsetInBone, pose.rotationOf(this.node, boneRotation))
      quat.multiply(rotationInBone, quat.conjugate(turn, boneRotation), pose.rotationOf(node, rotationInBone))
    }
  }

  share(pose: PoseBuffer): void {
    const { joints } = this
    for (const { node, offsetInBone, rotationInBone } of this.strays) {
      vec3.transformQuat(tip, offsetInBone, pose.rotationOf(this.node, boneRotation))
      pose.moveTo(node, vec3.add(tip, tip, pose.positionOf(this.node, start)) as Vec3)
      pose.turnTo(node, quat.multiply(turn, boneRotation, rotationInBone) as Quat)
    }
    if (joints.length === 0) return
    directionBetween(
      vec3.zero(axisInScene) as Vec3,
      pose.positionOf(this.node, start),
      pose.positionOf(this.tipNode, tip),
    )
    unrotate(axisInBone, axisInScene, pose.rotationOf(this.node, boneRotation))
    const radians = rollOf(turnBetween(turn, this.notedInBone, this.neighbourInBone(pose, turn)), axisInBone)
    if (radians === 0) return
    for (let i = 0; i < joints.length; i++) {
      turnAlone(joints[i], quat.setAxisAngle(turn, axisInScene, joints[i].share * radians) as Quat, pose)
    }
  }

  private neighbourInBone(pose: PoseBuffer, out: Quat): Quat {
    if (this.neighbour < 0) quat.identity(out)
    else pose.rotationOf(this.neighbour, out)
    return quat.multiply(out, quat.conjugate(boneRotation, pose.rotationOf(this.node, boneRotation)), out) as Quat
  }
}

/** Only a change in roll is shared, so whatever a rest pose or a clip does with these joints is kept. */
export class TwistJoints {
  readonly nodes: readonly number[]
  private readonly upper: RollingBone
  private readonly lower: RollingBone

  constructor(limb: Limb, restPose: PoseBuffer, model: Model) {
    this.upper = new RollingBone(limb.upper, limb.lower, 'start', restPose, model)
    this.lower = new RollingBone(limb.lower, limb.end, 'tip', restPose, model)
    const moved = [this.upper, this.lower].flatMap(({ strays, joints }) => [...strays, ...joints])
    this.nodes = [...new Set(moved.map(({ node }) => node))]
  }

  /** Comes before the limb is solved. */
  note(pose: PoseBuffer): void {
    this.upper.note(pose)
    this.lower.note(pose)
  }

  /** Comes once, after the end has been turned. */
  share(pose: PoseBuffer): void {
    this.upper.share(pose)
    this.lower.share(pose)
  }
}

/** The part of a turn that is about a unit axis, in radians, within half a turn of zero. */
function rollOf(change: Readonly<Quat>, axis: Readonly<Vec3>): number {
  const sine = vec3.dot(change, axis)
  const certainty = smoothstep(0, FOLDED_BACK, Math.sqrt(sine * sine + change[3] * change[3]))
  return certainty * wrapRadians(2 * Math.atan2(sine, change[3]))
}

function turnAlone({ node, children }: TwistJoint, turnInScene: Readonly<Quat>, pose: PoseBuffer): void {
  for (let i = 0; i < children.length; i++) {
    pose.positionOf(children[i].node, children[i].position)
    pose.rotationOf(children[i].node, children[i].rotation)
  }
  pose.turnBy(node, turnInScene)
  for (let i = 0; i < children.length; i++) {
    pose.moveTo(children[i].node, children[i].position)
    pose.turnTo(children[i].node, children[i].rotation)
  }
}
