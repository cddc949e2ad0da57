// The trunk's answer to its limbs: it follows a hand that is pulled too far, and sinks for a foot that cannot reach.
import { quat, vec3 } from 'gl-matrix'
import { directionBetween, NO_TURN, newQuat, newVec3 } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { shareTurn, turnToward } from '../rig/spine.ts'
import type { ChainStep } from './chain-step.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

/** The share of a pull that the hips take, and how far they may go in lengths of the pulling arm. */
const HIPS_SIDEWAYS = { share: 0.35, most: 0.5 }
const HIPS_DOWN = { share: 0.6, most: 0.9 }
const MOST_LEAN = 60 * RADIANS_PER_DEGREE
const LEAN_PASSES = 12
/** In leg lengths. */
const MOST_SINKING = 0.5
/** A straight limb at rest is at full reach, give or take rounding. */
const NEGLIGIBLE_METRES = 1e-7

const pull = newVec3()
const point = newVec3()
const direction = newVec3()
const turn = newQuat()

export class BalanceStep implements Step {
  readonly top: number
  private readonly spine: readonly number[]
  private readonly pullingArms: readonly ChainStep[]
  private readonly legs: readonly ChainStep[]
  private readonly context: StepContext

  constructor(hips: number, spine: readonly number[], chains: readonly ChainStep[], context: StepContext) {
    this.top = hips
    this.spine = spine
    this.pullingArms = chains.filter(({ chain }) => chain.type === 'arm' && chain.pullsBody)
    this.legs = chains.filter(({ chain }) => chain.type === 'leg')
    this.context = context
  }

  run(time: number): boolean {
    // Every hand is aimed before any pulls, so that none is dragged along by another.
    for (const arm of this.pullingArms) arm.aim.take(time)
    const isPulled = this.followHands(time)
    let metres = 0
    for (const leg of this.legs) {
      if (isPulled || leg.chain.ground) metres = Math.max(metres, this.sinkingFor(leg, time))
    }
    if (metres > 0) this.moveHips(vec3.set(pull, 0, -metres, 0) as Vec3)
    if (isPulled) this.lean(time)
    return isPulled || metres > 0
  }

  private followHands(time: number): boolean {
    let reach = 0
    vec3.zero(pull)
    for (const arm of this.pullingArms) {
      const metres = this.shortfallOf(arm, time)
      vec3.scaleAndAdd(pull, pull, direction, metres)
      reach = Math.max(reach, arm.reach)
    }
    const eased = (metres: number, { share, most }: typeof HIPS_DOWN): number =>
      most * reach * Math.tanh((share * metres) / (most * reach))
    if (vec3.squaredLength(pull) === 0) return false
    const sideways = Math.hypot(pull[0], pull[2])
    const down = eased(Math.min(pull[1], 0), HIPS_DOWN)
    vec3.scale(pull, pull, sideways > 0 ? eased(sideways, HIPS_SIDEWAYS) / sideways : 0)
    pull[1] = down
    this.moveHips(pull)
    return true
  }

  /** Bends the spine a little at a time, toward each hand that still falls short, until it may bend no more. */
  private lean(time: number): void {
    const { spine, context, pullingArms } = this
    if (spine.length === 0) return
    const mostEach = MOST_LEAN / (LEAN_PASSES * pullingArms.length)
    for (let pass = 0; pass < LEAN_PASSES; pass++) {
      for (const arm of pullingArms) {
        const shoulder = arm.chain.joints[0]
        const metres = this.shortfallOf(arm, time)
        vec3.scaleAndAdd(point, context.pose.positionOf(shoulder, point), direction, metres)
        const radians =
          2 * Math.asin(clamp(vec3.length(turnToward(turn, spine[0], shoulder, point, context.pose)), 0, 1))
        if (radians > 0)
          shareTurn(
            spine,
            quat.slerp(turn, NO_TURN, turn, Math.min(mostEach / radians, 1)) as typeof turn,
            context.pose,
          )
      }
    }
    applyLimits(spine, context)
  }

  /** How far a target lies beyond a limb's reach, with the way to it left in `direction`. */
  private shortfallOf(limb: ChainStep, time: number): number {
    const root = this.context.pose.positionOf(limb.chain.joints[0], point)
    const metres = directionBetween(vec3.zero(direction) as Vec3, root, limb.aim.target) - limb.measureReach()
    return metres > NEGLIGIBLE_METRES ? metres * limb.weightAt(time) : 0
  }

  private sinkingFor(leg: ChainStep, time: number): number {
    leg.aim.take(time)
    if (this.shortfallOf(leg, time) === 0) return 0
    const [x, height, z] = vec3.subtract(point, point, leg.aim.target) as Vec3
    const greatestHeight = Math.sqrt(Math.max(leg.reach ** 2 - x * x - z * z, 0))
    return clamp(height - greatestHeight, 0, MOST_SINKING * leg.reach) * leg.weightAt(time)
  }

  private moveHips(byInScene: Readonly<Vec3>): void {
    const { pose } = this.context
    pose.moveTo(this.top, vec3.add(point, pose.positionOf(this.top, point), byInScene) as Vec3)
  }
}
