import { quat, vec3 } from 'gl-matrix'
import {
  angleAbout,
  angleBetween,
  directionBetween,
  NO_TURN,
  newQuat,
  newVec3,
  shortestTurn,
  turnBetween,
  X_AXIS,
  Z_AXIS,
} from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import { shareTurn } from '../rig/spine.ts'
import { type LiveControl, resolveValue } from './channel.ts'
import type { RunStep } from './run-step.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

/** Where `look` is when nothing drives it: this many metres before the face. */
const RESTING_GAZE_METRES = 0.6
const WIDEST_LOOK = 80 * RADIANS_PER_DEGREE
/** A target that goes farther round than this is given up by degrees, so the head never whips across. */
const GIVING_UP_FROM = 120 * RADIANS_PER_DEGREE
const FLAT_GIVING_UP_FROM = 45 * RADIANS_PER_DEGREE
/** The neck moves the head as it turns it, so the aim is taken again from there. */
const AIMING_PASSES = 3

const head = newVec3()
const sight = newVec3()
const turn = newQuat()
const wantedTurn = newQuat()

function turnToward(out: Quat, facing: Readonly<Vec3>, sight: Readonly<Vec3>): void {
  const radians = angleBetween(facing, sight)
  const share = Math.min(WIDEST_LOOK / radians, 1) * (1 - smoothstep(GIVING_UP_FROM, Math.PI, radians))
  quat.slerp(out, NO_TURN, shortestTurn(out, facing, sight), share)
}

/** A flat head cannot turn round, so it tilts whichever of its sides is nearer the target. */
function tiltToward(out: Quat, side: Readonly<Vec3>, sight: Readonly<Vec3>, normal: Readonly<Vec3>): void {
  const radians = Math.atan(Math.tan(angleAbout(side, sight, normal)))
  quat.setAxisAngle(out, normal, radians * (1 - smoothstep(FLAT_GIVING_UP_FROM, Math.PI / 2, Math.abs(radians))))
}

/** Turns the neck and head toward `look`, as far as `lookWeight` says. */
export class LookStep implements Step {
  readonly top: number
  private readonly neck: RunStep
  private readonly context: StepContext
  private readonly look: LiveControl
  private readonly weight: LiveControl
  /** Not shared, as finding the target can mean turning another actor's head first. */
  private readonly facing = newVec3()
  private readonly startTurn = newQuat()

  constructor(neck: RunStep, context: StepContext) {
    this.top = neck.top
    this.neck = neck
    this.context = context
    this.look = context.control('look')
    this.weight = context.control('lookWeight')
  }

  run(time: number, reportsControls: boolean): boolean {
    const weight = clamp(resolveValue(this.weight, 0, time), 0, 1)
    if (weight === 0 && !reportsControls) return false
    const { facing, startTurn } = this
    const { pose } = this.context
    const { joints, last } = this.neck
    vec3.transformQuat(facing, pose instanceof FlatPose ? X_AXIS : Z_AXIS, last.turnIn(pose, startTurn))
    vec3.scaleAndAdd(this.look.position.value, pose.positionOf(last.node, head), facing, RESTING_GAZE_METRES)
    const target = this.look.position.resolve(time)
    if (weight === 0) return false

    for (let pass = 0; pass < AIMING_PASSES; pass++) {
      directionBetween(vec3.copy(sight, facing) as Vec3, pose.positionOf(last.node, head), target)
      if (pose instanceof FlatPose) tiltToward(wantedTurn, facing, sight, pose.normal)
      else turnToward(wantedTurn, facing, sight)
      quat.slerp(wantedTurn, NO_TURN, wantedTurn, weight)
      quat.multiply(wantedTurn, wantedTurn, startTurn)
      shareTurn(joints, turnBetween(turn, last.turnIn(pose, turn), wantedTurn), pose)
    }
    applyLimits(joints, this.context)
    return true
  }
}
