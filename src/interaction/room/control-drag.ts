import { quat, vec3 } from 'gl-matrix'
import { copyOfValues, type HeldValues } from '../../editor/grab.ts'
import type { Grabs } from '../../editor/grabs.ts'
import type { Steering } from '../../editor/steering.ts'
import { newQuat, newVec3, turnBetween, Y_AXIS } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { Handle } from '../handle.ts'
import { RingDial } from '../ring-dial.ts'
import type { Stage } from '../stage.ts'
import type { Carry } from './carry.ts'
import type { Gesture } from './gesture.ts'

/** Root stays on its level until it is lifted this far in the room, so that sliding it does not leave it hovering. */
const ROOT_LIFT_METRES = 0.025
/** A camera shows every tremble across its whole picture, so it follows the hand as a heavy one would. */
const CAMERA_QUICKNESS = 0.25

const pointInScene = newVec3()
const move = newVec3()
const turn = newQuat()

/** Turns one track of a carried point, raw or steadied, into a control's values. */
class TrackFollower {
  private readonly start: HeldValues
  private readonly startPoint = newVec3()
  private readonly startRotation: Quat
  private readonly dial: RingDial | null
  private readonly isRoot: boolean
  private readonly stage: Stage

  constructor(handle: Handle, values: HeldValues, stage: Stage, pointInRoom: Vec3, rotationInRoom: Quat) {
    const { ring, kind } = handle
    this.stage = stage
    this.start = copyOfValues(values)
    this.startRotation = [...rotationInRoom]
    stage.pointToScene(this.startPoint, pointInRoom)
    this.dial = ring && kind === 'angle' ? new RingDial(ring, values.value[0], this.startPoint) : null
    this.isRoot = kind === 'root'
  }

  write(out: HeldValues, pointInRoom: Vec3, rotationInRoom: Quat): void {
    const { stage, start } = this
    stage.pointToScene(pointInScene, pointInRoom)
    if (this.dial) out.value[0] = this.dial.moveTo(pointInScene)
    vec3.subtract(move, pointInScene, this.startPoint)
    stage.turnToScene(turn, turnBetween(turn, this.startRotation, rotationInRoom))
    if (this.isRoot) {
      move[1] = Math.sign(move[1]) * Math.max(Math.abs(move[1]) - ROOT_LIFT_METRES / stage.scale, 0)
      quat.setAxisAngle(turn, Y_AXIS, 2 * Math.atan2(turn[1], turn[3]))
    }
    vec3.add(out.position, start.position, move)
    quat.normalize(out.rotation, quat.multiply(out.rotation, turn, start.rotation))
  }
}

/** A control in the hand. It moves as far as the hand does, and turns about its own centre by as much. */
export class ControlDrag implements Gesture {
  private readonly steering: Steering
  private readonly handle: Handle
  private readonly carry: Carry
  private readonly grabs: Grabs
  private readonly stage: Stage
  private followers: [steady: TrackFollower, raw: TrackFollower]

  constructor(steering: Steering, handle: Handle, carry: Carry, grabs: Grabs, stage: Stage) {
    this.steering = steering
    steering.keepRaw()
    this.handle = handle
    this.carry = carry
    if (handle.kind === 'camera') carry.steady.quickness = CAMERA_QUICKNESS
    this.grabs = grabs
    this.stage = stage
    this.followers = this.newFollowers()
  }

  get isOver(): boolean {
    return this.steering.grab.isOver
  }

  move(seconds: number): void {
    const { carry, steering, followers } = this
    carry.follow(seconds)
    followers[0].write(steering.asked, carry.steady.position, carry.steady.rotation)
    followers[1].write(steering.askedRaw, carry.rawPoint, carry.rawRotation)
    steering.apply()
    steering.setTracked(true)
  }

  wait(): void {
    this.steering.setTracked(false)
  }

  restart(): void {
    this.carry.restartAt(this.stage.pointToRoom(newVec3(), this.handle.position))
    this.steering.restart()
    this.followers = this.newFollowers()
  }

  commit(): void {
    this.grabs.release(this.steering.grab)
  }

  cancel(): void {
    this.grabs.cancel(this.steering.grab)
  }

  private newFollowers(): [TrackFollower, TrackFollower] {
    const { handle, steering, stage, carry } = this
    const follower = (): TrackFollower =>
      new TrackFollower(handle, steering.asked, stage, carry.rawPoint, carry.rawRotation)
    return [follower(), follower()]
  }
}
