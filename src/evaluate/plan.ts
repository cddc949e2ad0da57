// Which steps pose an actor, and in what order.
import type { Part } from '../document/document.ts'
import { jointControl } from '../rig/controls.ts'
import { endOf, type Rig } from '../rig/rig.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'
import { BalanceStep } from './balance-step.ts'
import { CarryStep } from './carry-step.ts'
import { ChainStep } from './chain-step.ts'
import { isDriven, type LiveControl } from './channel.ts'
import { ConstraintStep } from './constraint-step.ts'
import { FingerStep } from './finger-step.ts'
import { LookStep } from './look-step.ts'
import { MotionStep } from './motion-step.ts'
import { RunStep } from './run-step.ts'
import type { RigidSpace } from './space.ts'
import type { Step, StepContext } from './step.ts'

/** A step, and how far it has got in this frame. */
export interface Stage {
  /** It is needed for this node, and for all that lies under it. */
  readonly top: number
  readonly run: Step['run']
  /** The legs that it carries off their footing, if it moves anything. */
  readonly legs: readonly ChainStep[]
  /** The frames in which it was last begun and ended. */
  begunIn: number
  endedIn: number
}

export function stageOf(step: Step, legs: readonly ChainStep[] = [], top = step.top): Stage {
  return { top, run: step.run.bind(step), legs, begunIn: 0, endedIn: 0 }
}

/** Hips, spine, neck and look. Then the trunk's motion layers, and its balance. Then all else, from the top down. */
export class Plan {
  readonly chains: readonly ChainStep[]
  /** By carried node. */
  readonly carryMoves: ReadonlyMap<number, RigidSpace>
  /** After the root's. */
  stages: readonly Stage[] = []
  private readonly trunk: Step[] = []
  private readonly trunkNodes: Set<number>
  private readonly balance: Step[] = []
  /** They run from the top of the skeleton down, and in this order where they have one top. */
  private readonly branches: readonly Step[]
  private readonly carries: readonly CarryStep[]
  private readonly constraints: readonly Step[]
  private readonly motions: MotionStep[] = []
  private readonly context: StepContext
  private readonly trunkControls: readonly LiveControl[]
  private hasStepOverLeg = false

  constructor(rig: Rig, part: Part, context: StepContext) {
    const { hips, chest, head } = rig
    const below = (above: number | null, last: number | null): number[] =>
      above === null || last === null ? [] : pathBetween(context.pose.skeleton, above, last).slice(1)
    const [spine, neck] = [below(hips, chest), below(chest ?? hips, head)]
    this.context = context
    this.chains = rig.chains.map((chain) => new ChainStep(chain, part, context))
    this.carries = rig.chains.flatMap((chain) =>
      chain.carried.map((node) => new CarryStep(node, endOf(chain), context)),
    )
    this.carryMoves = new Map(this.carries.map(({ top, move }) => [top, move]))
    if (hips !== null) this.trunk.push(new RunStep(context.control('hips'), [hips], context))
    if (chest !== null) this.trunk.push(new RunStep(context.control('chest'), spine, context))
    const [withTrunk, afterTrunk] = head === null ? [[], []] : headSteps(neck, context)
    this.trunk.push(...withTrunk)
    this.trunkNodes = new Set([hips ?? -1, ...spine, ...(afterTrunk.length > 0 ? [] : neck)])
    this.branches = [
      ...afterTrunk,
      ...this.carries,
      ...rig.chains.filter(({ fingers }) => fingers.length > 0).map((arm) => new FingerStep(arm, context)),
      ...this.chains,
      ...rig.pullingJoints.map((node) => pullStep(node, rig, context)),
    ]
    this.constraints = context.rest.constraints.map((constraint) => new ConstraintStep(constraint, context))
    if (hips !== null && rig.chains.some(({ type, ground, pullsBody }) => (type === 'leg' ? ground : pullsBody))) {
      this.balance.push(new BalanceStep(hips, spine, this.chains, context))
    }
    const trunkNames = [
      hips !== null && 'hips',
      chest !== null && 'chest',
      ...(head === null ? [] : ['head', 'lookWeight']),
    ]
    this.trunkControls = trunkNames.flatMap((name) => (name ? context.control(name) : []))
    this.order()
  }

  /** Whether, in this frame, any step may move a leg before the leg's own. */
  get mayMoveLegs(): boolean {
    const { trunkControls } = this
    for (let i = 0; i < trunkControls.length; i++) if (isDriven(trunkControls[i])) return true
    return this.hasStepOverLeg
  }

  /** Makes room for motion layers on a node. */
  addMotion(node: number): void {
    if (this.motions.some(({ top }) => top === node)) return
    const owners = this.chains.filter(({ aim }) => aim.end.node === node)
    this.motions.push(new MotionStep(node, this.context, (time) => owners[0]?.weightAt(time) ?? 0))
    this.order()
  }

  /** Comes when the pose is still the rest pose or the imported clip. */
  readonly noteBase = (): void => {
    for (let i = 0; i < this.carries.length; i++) this.carries[i].noteBase()
    for (let i = 0; i < this.chains.length; i++) this.chains[i].aim.noteBase()
  }

  private order(): void {
    const byTop = (a: Step, b: Step): number => a.top - b.top
    const isOnTrunk = ({ top }: Step): boolean => this.trunkNodes.has(top)
    const { branches, chains, constraints } = this
    const motions = this.motions.filter((step) => !isOnTrunk(step))
    const trunk = [...this.trunk, ...this.motions.filter(isOnTrunk).sort(byTop)]
    const steps = [...trunk, ...this.balance, ...[...branches, ...motions, ...constraints].sort(byTop)]
    const legs = chains.filter(({ chain }) => chain.type === 'leg')
    const { skeleton } = this.context.pose
    // A step must not be left for after one that it comes before, so it is needed wherever that one is.
    const highest = (top: number, later: Step): number => (isWithin(skeleton, top, later.top) ? later.top : top)
    this.stages = steps.map((step, index) =>
      stageOf(
        step,
        legs.filter((leg) => isWithin(skeleton, leg.top, step.top)),
        steps.slice(index).reduce(highest, step.top),
      ),
    )
    this.hasStepOverLeg = steps
      .slice(this.trunk.length)
      .some((step) => legs.some((leg) => leg !== step && isWithin(skeleton, leg.aim.end.node, step.top)))
  }
}

/**
 * The steps of the head that run with the trunk, and those that run after it.
 * One that follows an object waits, as a head may look at what its own hand carries.
 */
function headSteps(neck: readonly number[], context: StepContext): [withTrunk: Step[], afterTrunk: Step[]] {
  const follows = (name: string): boolean =>
    context.control(name).position.fastenings.some(({ anchor }) => anchor.object)
  const head = new RunStep(context.control('head'), neck, context)
  const look = new LookStep(head, context)
  if (follows('head')) return [[], [head, look]]
  return follows('look') ? [[head], [look]] : [[head, look], []]
}

/** A pull reaches up through the parents that have IK on, as far as one that is itself keyed, which stays put. */
function pullStep(node: number, { pullingJoints }: Rig, context: StepContext): Step {
  const { skeleton } = context.pose
  const controlOf = (joint: number) => context.control(jointControl('pull', joint, skeleton).name)
  const joints = [node]
  for (let parent = skeleton.parents[node]; pullingJoints.includes(parent); parent = skeleton.parents[parent]) {
    joints.unshift(parent)
    if (isDriven(controlOf(parent))) break
  }
  return new RunStep(controlOf(node), joints, context)
}
