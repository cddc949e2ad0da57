import { quat, vec3 } from 'gl-matrix'
import { Euler, Quaternion } from 'three'
import { copyNumbers, NO_TURN, newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat } from '../math/types.ts'
import type { AidsState } from './aids.ts'
import { copyOfValues, type HeldValues } from './grab.ts'

const [turn, axis] = [newQuat(), newVec3()]
const [euler, quaternion] = [new Euler(), new Quaternion()]

/** What has not moved by half a step stays as it was, so that a foot slid along the floor keeps its height. */
const snapped = (value: number, start: number, step: number): number =>
  Math.abs(value - start) < step / 2 ? start : Math.round(value / step) * step

/** One axis is turned about. With two, it is the one that stands on their plane. */
const turningAxisOf = ({ axes }: AidsState): number | undefined =>
  axes.length === 2 ? 3 - axes[0] - axes[1] : axes.length === 1 ? axes[0] : undefined

/** Takes what a device asks for to what the aids allow. It goes by changes, so switching one on makes no jump. */
export class AidedValues {
  private readonly start: Readonly<HeldValues>
  private readonly last: HeldValues
  private readonly unsnapped: HeldValues

  constructor(start: Readonly<HeldValues>) {
    this.start = start
    this.last = copyOfValues(start)
    this.unsnapped = copyOfValues(start)
  }

  /** The device goes on from these values, which are no move of its own. */
  restartAt(asked: HeldValues): void {
    copyValues(this.last, asked)
  }

  write(out: HeldValues, asked: HeldValues, aids: AidsState): void {
    this.follow(asked, aids)
    copyValues(out, this.unsnapped)
    if (aids.isSnapping) this.snap(out, aids)
  }

  private follow(asked: HeldValues, aids: AidsState): void {
    const { last, unsnapped } = this
    const share = aids.isPrecise ? aids.precision : 1
    for (let i = 0; i < 3; i++)
      if (aids.axes.length === 0 || aids.axes.includes(i))
        unsnapped.position[i] += share * (asked.position[i] - last.position[i])
    unsnapped.value[0] += share * (asked.value[0] - last.value[0])
    turnBetween(turn, last.rotation, asked.rotation)
    const about = turningAxisOf(aids)
    for (let i = 0; i < 3; i++) if (about !== undefined && i !== about) turn[i] = 0
    quat.normalize(turn, turn)
    if (share < 1) quat.slerp(turn, NO_TURN, turn, share)
    quat.normalize(unsnapped.rotation, quat.multiply(unsnapped.rotation, turn, unsnapped.rotation))
    copyValues(last, asked)
  }

  private snap({ position, rotation, value }: HeldValues, aids: AidsState): void {
    const { start } = this
    const step = aids.stepDegrees * RADIANS_PER_DEGREE
    for (let i = 0; i < 3; i++) position[i] = snapped(position[i], start.position[i], aids.gridMetres)
    value[0] = snapped(value[0], start.value[0], aids.stepDegrees)
    turnBetween(turn, start.rotation, rotation)
    const radians = 2 * Math.atan2(vec3.length(vec3.copy(axis, turn)), Math.abs(turn[3]))
    const [x, y, z] = vec3.scale(axis, vec3.normalize(axis, axis), Math.sign(turn[3]) || 1)
    if (radians < step / 2 || turningAxisOf(aids) !== undefined) {
      quat.setAxisAngle(turn, vec3.set(axis, x, y, z), snapped(radians, 0, step))
      quat.multiply(rotation, turn, start.rotation)
    } else snapAngles(rotation, step)
  }
}

/** As the Control panel shows them. */
function snapAngles(rotation: Quat, stepRadians: number): void {
  const round = (radians: number): number => Math.round(radians / stepRadians) * stepRadians
  const { x, y, z } = euler.setFromQuaternion(quaternion.fromArray(rotation), 'YXZ')
  quaternion.setFromEuler(euler.set(round(x), round(y), round(z), 'YXZ')).toArray(rotation)
}

export function copyValues(out: HeldValues, from: Readonly<HeldValues>): void {
  copyNumbers(out.position, from.position)
  copyNumbers(out.rotation, from.rotation)
  copyNumbers(out.value, from.value)
}
