import { vec3 } from 'gl-matrix'
import type { ModeSwitch } from '../document/document.ts'
import { modeAt } from '../document/queries.ts'
import { newVec3, rotateAbout } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { controlName, type Mode } from '../rig/controls.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import { swivelToGoal } from '../rig/goal-bend.ts'
import type { Chain } from '../rig/rig.ts'
import { isDriven, type LiveControl, resolveValue } from './channel.ts'
import type { StepContext } from './step.ts'

/** How far off the chain's axis a goal is put, in chain lengths. */
const GOAL_DISTANCE = 0.7

/** How far a chain is swung round its axis, by its angle or its goal. Its fields are in scene space. */
export class ChainSwivel {
  /** Of the chain's first joint. */
  readonly root = newVec3()
  /** From there toward the target. */
  readonly axis = newVec3()
  /** Where the chain would bend at an angle of zero. */
  readonly proceduralBend = newVec3()
  mode: Mode<'bend'> = 'angle'
  /** From the procedural bend to the actual one, whichever mode set it. */
  radians = 0
  /** The angle or the goal asks for the side that the chain's bend constraint forbids. */
  isAgainstConstraint = false
  /** A goal that follows an object keeps its chain in goal mode. */
  readonly isGoalFollowing: boolean
  private readonly chain: Chain
  private readonly switches: readonly ModeSwitch[]
  private readonly goal: LiveControl
  private readonly angle: LiveControl
  private readonly isFlat: boolean
  private span = 0
  private reach = 0

  constructor(chain: Chain, switches: readonly ModeSwitch[], context: StepContext) {
    this.chain = chain
    this.switches = switches
    this.isFlat = context.pose instanceof FlatPose
    this.goal = context.control(controlName('goal', chain))
    this.angle = context.control(controlName('angle', chain))
    this.isGoalFollowing = this.goal.position.fastenings.some(({ timing }) => timing.to === Infinity)
  }

  get isDriven(): boolean {
    return isDriven(this.goal) || isDriven(this.angle) || this.chain.bend === 'negative'
  }

  /** `span` is how far the solved chain's end is from its root. */
  resolve(time: number, span: number, reach: number): number {
    const { chain } = this
    this.span = span
    this.reach = reach
    const degrees = resolveValue(this.angle, 0, time)
    this.goalFor(0, this.goal.position.value)
    const goal = this.goal.position.resolve(time)
    this.mode = this.isGoalFollowing ? 'goal' : modeAt('bend', this.switches, time)
    // A right-handed swing takes a left elbow outward and a left knee inward.
    const outwardSense = (chain.side === 'left') === (chain.type === 'arm') ? 1 : -1
    const asked =
      this.mode === 'goal'
        ? swivelToGoal(this.root, this.axis, this.proceduralBend, goal, outwardSense)
        : degrees * RADIANS_PER_DEGREE
    this.isAgainstConstraint = chain.bend !== 'free' && Math.cos(asked) < 0
    // Mirrored back to the allowed side, where stopping at its edge would have to leap to the other edge.
    this.radians = this.isAgainstConstraint ? Math.asin(Math.sin(asked)) : asked
    if (this.isFlat) this.radians = Math.cos(this.radians) < 0 ? Math.PI : 0
    return this.radians
  }

  /** The place for a goal that would swing the chain so far from its procedural bend. */
  goalFor(radians: number, outInScene: Vec3): Vec3 {
    const { axis } = this
    vec3.scale(outInScene, rotateAbout(outInScene, this.proceduralBend, axis, radians), GOAL_DISTANCE * this.reach)
    vec3.add(outInScene, vec3.scaleAndAdd(outInScene, outInScene, axis, this.span / 2), this.root)
    return outInScene
  }
}
