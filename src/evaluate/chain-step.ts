import type { Part } from '../document/document.ts'
import { modeAt, switchesOf } from '../document/queries.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { ChainLine } from '../rig/chain-line.ts'
import { controlName, type Mode } from '../rig/controls.ts'
import type { LimitedJoint } from '../rig/joint-limit.ts'
import { reachWithinLimits } from '../rig/limited-reach.ts'
import type { Chain } from '../rig/rig.ts'
import type { TwistJoints } from '../rig/twist-joints.ts'
import { ChainAim } from './chain-aim.ts'
import { type ChainSolver, solverFor } from './chain-solver.ts'
import { ChainSwivel } from './chain-swivel.ts'
import { type LiveControl, resolveValue } from './channel.ts'
import { RotationBlend } from './rotation-blend.ts'
import { Shoulder } from './shoulder.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

/** Poses one chain: IK, corrected toward FK by its weight. Its fields describe the last evaluation with controls. */
export class ChainStep implements Step {
  readonly top: number
  readonly chain: Chain
  readonly line: ChainLine
  readonly aim: ChainAim
  readonly swivel: ChainSwivel
  solveMode: Mode<'solve'> = 'ik'
  /** Set when the trunk has moved over a planted foot. */
  isDisturbed = false
  /** A swing that is held back from the procedural bend. The editor eases one away, where a grab would make it jump. */
  withheldRadians = 0
  private readonly context: StepContext
  private readonly solver: ChainSolver
  private readonly twistJoints: TwistJoints | null
  private readonly limits: readonly (LimitedJoint | undefined)[] | null
  private readonly solveSwitches: Part['modes'][number]['switches']
  private readonly weight: LiveControl
  private readonly shoulder: Shoulder | null
  private readonly ownNodes: readonly number[]
  private readonly endNodes: readonly number[]
  private readonly blend = new RotationBlend()
  private readonly carriedTurn = newQuat()

  constructor(chain: Chain, part: Part, context: StepContext) {
    const { rest } = context
    const { joints, clavicle, type } = chain
    const twistJoints = type === 'arm' || type === 'leg' ? rest.twistJointsOf(chain) : null
    this.top = clavicle ?? joints[0]
    this.chain = chain
    this.context = context
    this.line = new ChainLine(chain, context.pose)
    this.aim = new ChainAim(chain, this.line, context)
    this.swivel = new ChainSwivel(chain, this.line, switchesOf(part, chain.name, 'bend'), context)
    this.solver = solverFor(chain, context)
    this.twistJoints = twistJoints?.nodes.length ? twistJoints : null
    this.limits = joints.some((joint) => rest.limits.has(joint)) ? joints.map((joint) => rest.limits.get(joint)) : null
    this.solveSwitches = switchesOf(part, chain.name, 'solve')
    this.weight = context.control(controlName('weight', chain))
    this.shoulder = clavicle === null ? null : new Shoulder(clavicle, chain, context)
    this.ownNodes = rest.nodesPosedBy(chain)
    this.endNodes = joints.slice(-1)
  }

  /** The sum of its bones' lengths. */
  get reach(): number {
    return this.line.reach
  }

  measureReach(): number {
    this.line.measureReach()
    return this.line.reach
  }

  /** How much IK has its way: not at all in FK. */
  weightAt(time: number): number {
    const weight = clamp(resolveValue(this.weight, 1, time), 0, 1)
    if (this.solveSwitches.length > 0) this.solveMode = modeAt('solve', this.solveSwitches, time)
    return this.solveMode === 'fk' ? 0 : weight
  }

  /** How far a turn of the end would swing the limb from where it was last solved to. */
  swivelFor(endTurn: Readonly<Quat>): number {
    const { line } = this
    line.swingRadians = 0
    this.solver.followEnd?.(line, this.carriedTurn, endTurn)
    return line.swingRadians
  }

  run(time: number, reportsControls: boolean): boolean {
    const { blend, aim } = this
    const { pose } = this.context
    const isMoved = this.isDisturbed || aim.isDriven || this.swivel.isDriven || this.shoulder?.control.position.isDriven
    if (!isMoved && !reportsControls) return false
    const weight = this.weightAt(time) * (isMoved ? 1 : 0)
    if (weight === 0 && !reportsControls) return false
    aim.take(time)
    if (this.solveMode === 'fk') aim.stay()
    if (weight < 1) blend.note(pose, this.ownNodes, aim.toeNodes)
    this.twistJoints?.note(pose)
    this.solve(time, reportsControls)
    if (this.limits) reachWithinLimits(this.chain.joints, this.limits, this.line.target, pose)
    if (reportsControls || aim.turnsEnd) aim.finish(time)
    applyLimits(this.endNodes, this.context)
    if (weight < 1) blend.returnToward(pose, 1 - weight)
    // After the blend, which takes back only turns, as these may move joints too.
    if (weight > 0) this.twistJoints?.share(pose)
    return weight > 0
  }

  /** The target that would leave the end as it is now, once softness and the ground have had their say. */
  matchingTarget(time: number): { position: Vec3; rotation: Quat } {
    const { aim } = this
    const { pose } = this.context
    const position = this.line.unsoftened(pose.positionOf(aim.end.node, newVec3()))
    const rotation = aim.end.turnIn(pose, newQuat())
    if (this.chain.ground) aim.allowForGround(time, position, rotation)
    return { position, rotation }
  }

  private solve(time: number, reportsControls: boolean): void {
    const { solver, aim, line } = this
    const target = line.softened(aim.target)
    solver.prepare?.(target)
    this.shoulder?.move(time, target, reportsControls)
    if (solver.measure) solver.measure(line)
    else line.measure()
    line.aimAt(aim.target)
    solver.solve(line)
    if (solver.followEnd && (reportsControls || aim.turnsEnd)) this.followEnd(time)
    this.swivel.resolve(time, reportsControls)
    // Both bend modes only swing the bent chain round its axis, which moves neither of its ends.
    if (solver.swing) solver.swing(line)
    else if (line.swingRadians !== 0) this.context.pose.turnBy(line.rootNode, line.swingTurn())
    solver.settle?.(line)
  }

  private followEnd(time: number): void {
    const { aim, line, carriedTurn } = this
    aim.end.turnIn(this.context.pose, carriedTurn)
    if (this.solveMode === 'fk') return
    this.solver.followEnd?.(line, carriedTurn, aim.endTurn(time))
    line.swingRadians -= this.withheldRadians
  }
}
