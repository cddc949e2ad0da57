// The person who is captured: their size, and their room as the character's axes show it.
import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate, Y_AXIS } from '../../math/geometry.ts'
import { wrapRadians } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'

export interface Place {
  readonly position: Vec3
  readonly rotation: Quat
}

/** A grown person's proportions, as shares of their height. `spine` runs from the hips to the top of the neck. */
export const HUMAN = { eyes: 0.935, neck: 0.89, spine: 0.36, arm: 0.31, halfShoulders: 0.105, shoulderDrop: 0.085 }
/** From between the eyes to the joint on which the head nods and turns. */
export const EYES_TO_NECK: Readonly<Vec3> = [0, -0.075, 0.08]
/** With eyes lower than this, a person is sitting, and their height cannot be seen. */
const SEATED_BELOW_METRES = 1.35
const USUAL_HEIGHT_METRES = 1.7
/** Wrists that are this far apart, and this near to the shoulders' level, are being held out to be measured. */
const HELD_OUT = { leastSpanMetres: 1, mostOffLevelMetres: 0.2 }

const neck = newVec3()
const turn = newQuat()

/** How far round the vertical a turn goes, however far it also tips. */
export const yawOf = (rotation: Readonly<Quat>): number => wrapRadians(2 * Math.atan2(rotation[1], rotation[3]))

export class Performer {
  /** A mirror's left hand goes with the person's right. */
  readonly isMirror: boolean
  /** Where their neck is when they are at ease, and which way they then face. */
  readonly originInRoom = newVec3()
  yawRadians = 0
  isCalibrated = false
  isSeated = false
  heightMetres = USUAL_HEIGHT_METRES
  private spanMetres = 0
  private readonly saysSeated: boolean

  constructor(isMirror: boolean, saysSeated: boolean) {
    this.saysSeated = saysSeated
    this.isMirror = isMirror
  }

  /** The height that would go with their arms. */
  get armsHeightMetres(): number {
    return this.spanMetres / (2 * (HUMAN.arm + HUMAN.halfShoulders)) || this.heightMetres
  }

  /** Takes the person to be at ease as they are now. The widest span that they ever show is kept. */
  calibrate(head: Place, leftWrist?: Vec3, rightWrist?: Vec3): void {
    const eyeMetres = neckOf(this.originInRoom, head)[1] - EYES_TO_NECK[1]
    this.yawRadians = yawOf(head.rotation)
    this.isCalibrated = true
    this.isSeated = this.saysSeated || eyeMetres < SEATED_BELOW_METRES
    this.heightMetres = this.isSeated ? USUAL_HEIGHT_METRES : eyeMetres / HUMAN.eyes
    if (!leftWrist || !rightWrist) return
    const level = this.originInRoom[1] - HUMAN.shoulderDrop * this.heightMetres
    const span = vec3.distance(leftWrist, rightWrist)
    const offLevel = Math.max(Math.abs(leftWrist[1] - level), Math.abs(rightWrist[1] - level))
    if (span > HELD_OUT.leastSpanMetres && offLevel < HELD_OUT.mostOffLevelMetres)
      this.spanMetres = Math.max(this.spanMetres, span)
  }

  /** For when the room has new coordinates, in which the head that was at `before` is at `now`. */
  rebase(before: Place, now: Place): void {
    const radians = yawOf(now.rotation) - yawOf(before.rotation)
    const origin = vec3.subtract(this.originInRoom, this.originInRoom, before.position)
    vec3.add(origin, now.position, vec3.transformQuat(origin, origin, quat.setAxisAngle(turn, Y_AXIS, radians)))
    this.yawRadians += radians
  }

  /** Where the neck is, and how the head is turned. */
  readHead(out: Place, head: Place): void {
    this.read(out, neckOf(neck, head), head.rotation)
  }

  /**
   * From the neck at ease, in the person's own metres and the character's axes: X to its left and Z ahead.
   * What pointed along -Z in the room's terms, as a gaze and fingers do, points along Z.
   */
  read({ position, rotation }: Place, positionInRoom: Readonly<Vec3>, rotationInRoom: Readonly<Quat>): void {
    const across = this.isMirror ? 1 : -1
    quat.setAxisAngle(turn, Y_AXIS, this.yawRadians)
    unrotate(position, vec3.subtract(position, positionInRoom, this.originInRoom) as Vec3, turn)
    vec3.set(position, across * position[0], position[1], -position[2])
    quat.multiply(rotation, quat.conjugate(turn, turn), rotationInRoom)
    quat.set(rotation, -rotation[0], -across * rotation[1], across * rotation[2], rotation[3])
  }
}

function neckOf(out: Vec3, { position, rotation }: Place): Vec3 {
  return vec3.add(out, position, vec3.transformQuat(out, EYES_TO_NECK, rotation)) as Vec3
}
