import { vec3 } from 'gl-matrix'
import type { ModeSwitch } from '../document/document.ts'
import { modeAt } from '../document/queries.ts'
import { rotateAbout } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { ChainLine } from '../rig/chain-line.ts'
import { controlName, type Mode } from '../rig/controls.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import { swivelToGoal } from '../rig/goal-bend.ts'
import type { Chain } from '../rig/rig.ts'
import { isDriven, type LiveControl, resolveValue } from './channel.ts'
import type { StepContext } from './step.ts'

/** How far off the chain's axis a goal is put, in chain lengths. */
const GOAL_DISTANCE = 0.7

/** How far a chain is swung round its axis, by its angle or its goal. */
export class ChainSwivel {
  mode: Mode<'bend'> = 'angle'
  /** From the procedural bend to the actual one, whichever mode set it. */
  radians = 0
  /** The angle or the goal asks for the side that the chain's bend constraint forbids. */
  isAgainstConstraint = false
  /** A goal that follows an object keeps its chain in goal mode. */
  readonly isGoalFollowing: boolean
  private readonly chain: Chain
  private readonly line: ChainLine
  private readonly switches: readonly ModeSwitch[]
  private readonly goal: LiveControl
  private readonly angle: LiveControl
  private readonly isFlat: boolean

  constructor(chain: Chain, line: ChainLine, switches: readonly ModeSwitch[], context: StepContext) {
    this.chain = chain
    this.line = line
    this.switches = switches
    this.isFlat = context.pose instanceof FlatPose
    this.goal = context.control(controlName('goal', chain))
    this.angle = context.control(controlName('angle', chain))
    this.isGoalFollowing = this.goal.position.fastenings.some(({ timing }) => timing.to === Infinity)
  }

  get isDriven(): boolean {
    return isDriven(this.goal) || isDriven(this.angle) || this.chain.bend === 'negative'
  }

  /** Adds its swing to the line's. */
  resolve(time: number, reportsControls: boolean): void {
    const { chain, line } = this
    if (this.isGoalFollowing) this.mode = 'goal'
    else if (this.switches.length > 0) this.mode = modeAt('bend', this.switches, time)
    this.radians = resolveValue(this.angle, 0, time) * RADIANS_PER_DEGREE
    if (this.mode === 'goal' || reportsControls) this.resolveGoal(time)
    this.isAgainstConstraint = chain.bend !== 'free' && Math.cos(this.radians) < 0
    // Mirrored back to the allowed side, where stopping at its edge would have to leap to the other edge.
    if (this.isAgainstConstraint) this.radians = Math.asin(Math.sin(this.radians))
    if (this.isFlat) this.radians = Math.cos(this.radians) < 0 ? Math.PI : 0
    line.swingRadians += this.radians
  }

  /** The place for a goal that would swing the chain so far from its procedural bend. */
  goalFor(radians: number, outInScene: Vec3): Vec3 {
    const { root, axis, proceduralBend, span, reach } = this.line
    vec3.scale(outInScene, rotateAbout(outInScene, proceduralBend, axis, radians), GOAL_DISTANCE * reach)
    vec3.add(outInScene, vec3.scaleAndAdd(outInScene, outInScene, axis, Math.min(span, reach) / 2), root)
    return outInScene
  }

  private resolveGoal(time: number): void {
    const { chain, line } = this
    if (line.swingRadians !== 0) vec3.transformQuat(line.proceduralBend, line.proceduralBend, line.swingTurn())
    this.goalFor(0, this.goal.position.value)
    const goal = this.goal.position.resolve(time)
    // A right-handed swing takes a left elbow outward and a left knee inward.
    const outwardSense = (chain.side === 'left') === (chain.type === 'arm') ? 1 : -1
    if (this.mode === 'goal') this.radians = swivelToGoal(line.root, line.axis, line.proceduralBend, goal, outwardSense)
  }
}
