import { quat, vec3 } from 'gl-matrix'
import type { Part } from '../document/document.ts'
import { modeAt, switchesOf } from '../document/queries.ts'
import { directionBetween, newQuat, newVec3, rotateAbout } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { onLinePlane } from '../rig/bone-line.ts'
import { controlName, type Mode } from '../rig/controls.ts'
import { FlatChain } from '../rig/flat-chain.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import type { LimitedJoint } from '../rig/joint-limit.ts'
import { reachWithinLimits } from '../rig/limited-reach.ts'
import { LongChain } from '../rig/long-chain.ts'
import type { Chain } from '../rig/rig.ts'
import type { TwistJoints } from '../rig/twist-joints.ts'
import { distanceSoftenedTo, softenedDistance } from '../rig/two-bone.ts'
import { ChainAim } from './chain-aim.ts'
import { ChainSwivel } from './chain-swivel.ts'
import { type LiveControl, resolveValue } from './channel.ts'
import { LimbSolver } from './limb-solver.ts'
import { RotationBlend } from './rotation-blend.ts'
import { Shoulder } from './shoulder.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

const ON_ROOT_METRES = 1e-9

const point = newVec3()
const nextPoint = newVec3()
const swing = newQuat()

/** Poses one chain: IK, corrected toward FK by its weight. Its fields describe the last evaluation. */
export class ChainStep implements Step {
  readonly top: number
  readonly chain: Chain
  readonly aim: ChainAim
  readonly swivel: ChainSwivel
  solveMode: Mode<'solve'> = 'ik'
  /** The sum of its bones' lengths. */
  reach = 0
  /** Set when the trunk has moved over a planted foot. */
  isDisturbed = false
  /** A swing that is held back from the procedural bend. The editor eases one away, where a grab would make it jump. */
  withheldRadians = 0
  private readonly context: StepContext
  private readonly solver: LimbSolver | LongChain | FlatChain
  private readonly twistJoints: TwistJoints | null
  private readonly limits: readonly (LimitedJoint | undefined)[] | null
  private readonly solveSwitches: Part['modes'][number]['switches']
  private readonly weight: LiveControl
  private readonly shoulder: Shoulder | null
  private readonly ownNodes: readonly number[]
  private readonly endNodes: readonly number[]
  private readonly blend = new RotationBlend()
  private readonly target = newVec3()
  private readonly carriedTurn = newQuat()
  private readonly endTurn = newQuat()

  constructor(chain: Chain, part: Part, context: StepContext) {
    const { rest } = context
    const { joints, clavicle, type } = chain
    this.top = clavicle ?? joints[0]
    this.chain = chain
    this.context = context
    this.aim = new ChainAim(chain, context, () => this.measureReach())
    this.swivel = new ChainSwivel(chain, switchesOf(part, chain.name, 'bend'), context)
    if (context.pose instanceof FlatPose) this.solver = new FlatChain(chain, context.pose, rest.pose)
    else this.solver = type === 'long' ? new LongChain(joints, rest.pose) : new LimbSolver(chain, context)
    this.twistJoints = type === 'arm' || type === 'leg' ? rest.twistJointsOf(chain) : null
    this.limits = joints.some((joint) => rest.limits.has(joint)) ? joints.map((joint) => rest.limits.get(joint)) : null
    this.solveSwitches = switchesOf(part, chain.name, 'solve')
    this.weight = context.control(controlName('weight', chain))
    this.shoulder = clavicle === null ? null : new Shoulder(clavicle, chain, context)
    this.ownNodes = rest.nodesPosedBy(chain)
    this.endNodes = joints.slice(-1)
  }

  /** How much IK has its way: not at all in FK. */
  weightAt(time: number): number {
    const weight = clamp(resolveValue(this.weight, 1, time), 0, 1)
    this.solveMode = modeAt('solve', this.solveSwitches, time)
    return this.solveMode === 'fk' ? 0 : weight
  }

  measureReach(): number {
    const { joints } = this.chain
    const { pose } = this.context
    this.reach = 0
    for (let i = 1; i < joints.length; i++) {
      onLinePlane(pose.positionOf(joints[i - 1], point), pose)
      this.reach += vec3.distance(point, onLinePlane(pose.positionOf(joints[i], nextPoint), pose))
    }
    return this.reach
  }

  /** How far a turn of the end would swing the limb from where it was last solved to. */
  swivelFor(endTurn: Quat): number {
    const { solver, swivel } = this
    return solver instanceof LimbSolver
      ? solver.swivelFor(swivel.axis, swivel.proceduralBend, this.carriedTurn, endTurn)
      : 0
  }

  run(time: number, reportsControls: boolean): boolean {
    const { blend, aim } = this
    const { pose } = this.context
    const fullWeight = this.weightAt(time)
    const isMoved = this.isDisturbed || aim.isDriven || this.swivel.isDriven || this.shoulder?.control.position.isDriven
    const weight = isMoved ? fullWeight : 0
    if (weight === 0 && !reportsControls) return false
    aim.take(time)
    if (this.solveMode === 'fk') aim.stay()
    if (weight < 1) blend.note(pose, this.ownNodes, aim.toeNodes)
    this.twistJoints?.note(pose)
    this.solve(time)
    if (this.limits) reachWithinLimits(this.chain.joints, this.limits, this.target, pose)
    aim.finish(time)
    applyLimits(this.endNodes, this.context)
    this.twistJoints?.share(pose)
    if (weight < 1) blend.returnToward(pose, 1 - weight)
    return weight > 0
  }

  /** The target that would leave the end as it is now, once softness and the ground have had their say. */
  matchingTarget(time: number): { position: Vec3; rotation: Quat } {
    const { aim } = this
    const { pose } = this.context
    const position = this.rescaled(pose.positionOf(aim.end.node, newVec3()), distanceSoftenedTo, newVec3())
    const rotation = aim.end.turnIn(pose, newQuat())
    if (this.chain.ground) aim.allowForGround(time, position, rotation)
    return { position, rotation }
  }

  /** Moves a point along its line from the chain's first joint, by the chain's softness. */
  private rescaled(pointInScene: Readonly<Vec3>, rescale: typeof softenedDistance, out: Vec3): Vec3 {
    const { joints, softness } = this.chain
    if (softness === 0) return vec3.copy(out, pointInScene) as Vec3
    const reach = this.measureReach()
    const distance = vec3.distance(this.context.pose.positionOf(joints[0], point), pointInScene)
    return vec3.lerp(out, point, pointInScene, rescale(distance, reach, softness) / distance || 0) as Vec3
  }

  private solve(time: number): void {
    const { chain, solver, aim, target, swivel, carriedTurn } = this
    const { root, axis, proceduralBend } = swivel
    const { pose } = this.context
    this.rescaled(aim.target, softenedDistance, target)
    if (solver instanceof LimbSolver) solver.prepare(target)
    this.shoulder?.move(time, target)
    pose.positionOf(chain.joints[0], root)
    if (pose instanceof FlatPose) pose.putAtDepth(root, pose.depthOf(aim.target))
    // A target on the chain's first joint gives no direction, so the chain keeps its own.
    if (vec3.squaredDistance(root, aim.target) < ON_ROOT_METRES ** 2)
      directionBetween(vec3.set(axis, 0, -1, 0) as Vec3, root, pose.positionOf(aim.end.node, point))
    const distance = directionBetween(axis, root, aim.target)
    const span = softenedDistance(distance, this.measureReach(), chain.softness)
    vec3.scaleAndAdd(target, root, axis, span)

    let radians = 0
    if (solver instanceof LimbSolver) {
      solver.solve(target, axis, proceduralBend)
      aim.endTurn(time, aim.end.turnIn(pose, carriedTurn), this.endTurn)
      if (this.solveMode === 'ik') radians = this.swivelFor(this.endTurn) - this.withheldRadians
    } else {
      if (solver instanceof FlatChain) solver.solve(target, proceduralBend)
      else solver.solve(target, pose, proceduralBend)
      if (chain.bend === 'negative') radians = Math.PI
    }
    rotateAbout(proceduralBend, proceduralBend, axis, radians)
    radians += swivel.resolve(time, Math.min(span, this.reach), this.reach)
    // Both bend modes only swing the bent chain round its axis, which moves neither of its ends.
    if (solver instanceof FlatChain) solver.swing(axis, radians)
    else if (radians !== 0) pose.turnBy(chain.joints[0], quat.setAxisAngle(swing, axis, radians) as Quat)
    if (solver instanceof LimbSolver) solver.settle(target)
  }
}
