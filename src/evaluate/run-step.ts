import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { LongChain } from '../rig/long-chain.ts'
import { leanToward, shareTurn } from '../rig/spine.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { isDriven, type LiveControl } from './channel.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

const turn = newQuat()
const unusedBend = newVec3()

/** A control on the last of a run of joints, which all share its move and its turn: a spine, a neck, or a pull. */
export class RunStep implements Step {
  readonly top: number
  readonly joints: readonly number[]
  readonly last: TurnedJoint
  private readonly control: LiveControl
  private readonly context: StepContext
  private readonly reach: (pointInScene: Vec3) => void

  constructor(control: LiveControl, joints: readonly number[], context: StepContext) {
    const { pose, rest } = context
    const last = joints[joints.length - 1]
    const carriers = joints.slice(0, -1)
    this.top = joints[0]
    this.joints = joints
    this.last = new TurnedJoint(last, rest.pose)
    this.control = control
    this.context = context
    if (control.role === 'chest' || control.role === 'head')
      this.reach = (point) => leanToward(carriers, last, point, pose)
    else if (carriers.length === 0) this.reach = (point) => pose.moveTo(last, point)
    else {
      const chain = new LongChain(joints, rest.pose)
      this.reach = (point) => chain.solve(point, pose, unusedBend)
    }
  }

  run(time: number, reportsControls: boolean): boolean {
    const { control, last, joints } = this
    const { position, rotation } = control
    const { pose } = this.context
    const moves = isDriven(control)
    if (!moves && !reportsControls) return false

    pose.positionOf(last.node, position.value)
    if (position.isDriven) this.reach(position.resolve(time))
    last.turnIn(pose, rotation.value)
    if (rotation.isDriven) {
      const wantedTurn = rotation.resolve(time)
      shareTurn(joints, turnBetween(turn, last.turnIn(pose, turn), wantedTurn), pose)
      // Sharing the turn has carried the last joint off, and bringing it back turns it a little.
      if (position.isDriven) this.reach(position.value)
      else pose.positionOf(last.node, position.value)
      last.setTurn(pose, rotation.value)
    }
    applyLimits(joints, this.context)
    return moves
  }
}
