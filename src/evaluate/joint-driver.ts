import { quat } from 'gl-matrix'
import { copyNumbers, newQuat, newVec3, unrotate, Z_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'
import { FlatPose, partAbout } from '../rig/flat-pose.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { LiveControl } from './channel.ts'
import type { Space } from './space.ts'

const frame = newQuat()
const local = newQuat()
const point = newVec3()

/** A joint's own space: a position is its local translation, and a rotation its turn from its local rest rotation. */
export class JointSpace implements Space {
  readonly node: number
  readonly restLocal = newQuat()
  /** The actor's Z, in the axes in which a rotation is given. */
  readonly normal: Vec3
  private readonly pose: PoseBuffer
  private readonly carry: () => Space | undefined
  private readonly restFrame: Quat

  constructor(node: number, pose: PoseBuffer, restPose: PoseBuffer, carry: () => Space | undefined) {
    this.carry = carry
    this.node = node
    this.pose = pose
    restPose.readLocal(node, 'rotation', this.restLocal)
    this.restFrame = [...this.frameIn(restPose)]
    this.normal = unrotate(newVec3(), Z_AXIS, this.restFrame)
  }

  toScene(channel: ChannelName, value: number[]): void {
    if (channel === 'position') this.pose.pointFromParent(this.node, value as Vec3)
    else
      quat.multiply(value, quat.multiply(value, this.frameIn(this.pose), value), quat.conjugate(local, this.restFrame))
    this.carry()?.toScene(channel, value)
  }

  fromScene(channel: ChannelName, value: number[]): void {
    this.carry()?.fromScene(channel, value)
    if (channel === 'position') this.pose.pointToParent(this.node, value as Vec3)
    else
      quat.multiply(value, quat.multiply(value, quat.conjugate(local, this.frameIn(this.pose)), value), this.restFrame)
  }

  private frameIn(pose: PoseBuffer): Quat {
    return quat.multiply(frame, pose.parentRotationOf(this.node, frame), this.restLocal) as Quat
  }
}

/** FK on one joint. It is applied before any IK, which then corrects it. */
export class JointDriver {
  readonly control: LiveControl
  readonly space: JointSpace
  private readonly stored = { position: newVec3(), rotation: newQuat() }
  /** A hold is given in scene space, and so can be honoured only once the joint's parent has been posed without it. */
  private isHoldPlaced = false

  constructor(control: LiveControl, space: JointSpace) {
    this.control = control
    this.space = space
  }

  get isHeld(): boolean {
    return this.control.position.isHeld || this.control.rotation.isHeld
  }

  apply(time: number, pose: PoseBuffer): void {
    const { node, restLocal } = this.space
    const { position, rotation } = this.control
    const { stored } = this
    if (!this.isHoldPlaced) {
      pose.readLocal(node, 'translation', stored.position)
      pose.readLocal(node, 'rotation', stored.rotation)
      quat.multiply(stored.rotation, quat.conjugate(local, restLocal), stored.rotation)
      position.applyLayers(time, stored.position)
      rotation.applyLayers(time, stored.rotation)
    }
    if (pose instanceof FlatPose) this.flatten(pose)
    if (position.isDriven) pose.writeLocal(node, 'translation', stored.position)
    if (rotation.isDriven) pose.writeLocal(node, 'rotation', quat.multiply(local, restLocal, stored.rotation) as Quat)
  }

  private flatten(pose: FlatPose): void {
    const { node, normal } = this.space
    const { position, rotation } = this.stored
    if (this.control.rotation.isDriven) partAbout(rotation, rotation, normal)
    if (!this.control.position.isDriven) return
    pose.pointFromParent(node, position)
    pose.pointToParent(node, pose.putAtDepth(position, pose.depthOf(pose.positionOf(node, point))))
  }

  placeHold(): void {
    for (const name of CHANNELS) {
      const channel = this.control[name]
      if (!channel.isHeld) continue
      copyNumbers(this.stored[name], channel.held)
      this.space.fromScene(name, this.stored[name])
    }
    this.isHoldPlaced = true
  }

  /** Ends a frame, and leaves the control's channels in scene space. */
  report(): void {
    this.isHoldPlaced = false
    for (const name of CHANNELS) {
      copyNumbers(this.control[name].value, this.stored[name])
      this.space.toScene(name, this.control[name].value)
    }
  }
}

const CHANNELS = ['position', 'rotation'] as const
