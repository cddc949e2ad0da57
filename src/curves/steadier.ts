import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

/** A still hand is smoothed this hard. The cut-off rises with speed, so that a quick move is hardly delayed. */
const RESTING_HERTZ = 1
const HERTZ_PER_METRE_A_SECOND = 30
const HERTZ_PER_RADIAN_A_SECOND = 3.5
/** Velocity is itself smoothed, as a vector, so that trembling cancels out instead of passing for speed. */
const VELOCITY_HERTZ = 2

const step = newVec3()
const turn = newQuat()

const shareOfStep = (hertz: number, seconds: number): number => 1 - Math.exp(-2 * Math.PI * hertz * seconds)

/** Takes the tremble out of a tracked position and rotation as they arrive: a one-euro filter. */
export class Steadier {
  readonly position = newVec3()
  readonly rotation = newQuat()
  /** Below one, it smooths harder and lags more. */
  quickness = 1
  private readonly lastPosition = newVec3()
  private readonly lastRotation = newQuat()
  private readonly velocity = newVec3()
  private readonly spin = newVec3()

  restartAt(position: Readonly<Vec3>, rotation: Readonly<Quat>): void {
    vec3.copy(this.position, vec3.copy(this.lastPosition, position))
    quat.copy(this.rotation, quat.copy(this.lastRotation, rotation))
    vec3.zero(this.velocity)
    vec3.zero(this.spin)
  }

  follow(position: Readonly<Vec3>, rotation: Readonly<Quat>, seconds: number): void {
    if (seconds <= 0) return
    const velocityShare = shareOfStep(VELOCITY_HERTZ, seconds)
    vec3.scale(step, vec3.subtract(step, position, this.lastPosition), 1 / seconds)
    const speed = vec3.length(vec3.lerp(this.velocity, this.velocity, step, velocityShare))
    const moveShare = shareOfStep(RESTING_HERTZ + HERTZ_PER_METRE_A_SECOND * speed, this.quickness * seconds)
    vec3.lerp(this.position, this.position, position, moveShare)

    turnBetween(turn, this.lastRotation, rotation)
    vec3.scale(step, turn, (turn[3] < 0 ? -2 : 2) / seconds)
    const spinSpeed = vec3.length(vec3.lerp(this.spin, this.spin, step, velocityShare))
    const turnShare = shareOfStep(RESTING_HERTZ + HERTZ_PER_RADIAN_A_SECOND * spinSpeed, this.quickness * seconds)
    quat.normalize(this.rotation, quat.slerp(this.rotation, this.rotation, rotation, turnShare))

    vec3.copy(this.lastPosition, position)
    quat.copy(this.lastRotation, rotation)
  }
}
