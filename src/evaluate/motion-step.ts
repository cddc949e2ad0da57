import { quat } from 'gl-matrix'
import { blendToward, newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

const position = newVec3()
const boneTurn = newQuat()
const ownPosition = newVec3()
const noTurn = newQuat()

/** Moves one bone by its motion layers. The end of a chain in IK is moved through its target instead. */
export class MotionStep implements Step {
  readonly top: number
  private readonly nodes: readonly number[]
  private readonly context: StepContext
  private readonly ikWeightAt: (time: number) => number

  constructor(node: number, context: StepContext, ikWeightAt: (time: number) => number) {
    this.top = node
    this.nodes = [node]
    this.context = context
    this.ikWeightAt = ikWeightAt
  }

  run(time: number): boolean {
    const { pose, motionLayers, actorSpace } = this.context
    const ikWeight = this.ikWeightAt(time)
    if (ikWeight === 1 || !motionLayers.moves(this.top)) return false
    motionLayers.apply(this.top, time, actorSpace, pose.positionOf(this.top, position), quat.identity(boneTurn) as Quat)
    blendToward(position, pose.positionOf(this.top, ownPosition), ikWeight)
    blendToward(boneTurn, noTurn, ikWeight)
    pose.moveTo(this.top, position)
    pose.turnBy(this.top, boneTurn)
    applyLimits(this.nodes, this.context)
    return true
  }
}
