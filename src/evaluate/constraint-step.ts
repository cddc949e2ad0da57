import type { NodeConstraint } from '../rig/model.ts'
import { ConstrainedNode } from '../rig/node-constraint.ts'
import type { Step, StepContext } from './step.ts'

/** Plays one of a VRM's node constraints. Asking for its source first runs any constraint that this one depends on. */
export class ConstraintStep implements Step {
  readonly top: number
  private readonly source: number
  private readonly constrained: ConstrainedNode
  private readonly context: StepContext

  constructor(constraint: NodeConstraint, context: StepContext) {
    this.top = constraint.node
    this.source = constraint.source
    this.constrained = new ConstrainedNode(constraint, context.rest.pose)
    this.context = context
  }

  run(): boolean {
    this.context.poseNode(this.source)
    this.constrained.apply(this.context.pose)
    return true
  }
}
