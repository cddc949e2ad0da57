import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, shortestTurn } from '../math/geometry.ts'
import { lengthOf, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChainLine } from '../rig/chain-line.ts'
import { foldHindLeg } from '../rig/hind-leg.ts'
import type { Limb } from '../rig/limb.ts'
import { carryShape, LimbShape, MEANT_FLEX_FROM, measureLimb } from '../rig/limb-shape.ts'
import { followEndTurn, headingAlong, type LimbKind, matchSwivel, naturalBend } from '../rig/natural-bend.ts'
import type { Chain } from '../rig/rig.ts'
import type { TurnedJoint } from '../rig/turned-joint.ts'
import { settleOnTarget, solveTwoBone } from '../rig/two-bone.ts'
import type { ChainSolver } from './chain-solver.ts'
import type { StepContext } from './step.ts'

/** The rest pose's own bend has given way to the natural one when the target is this many limb lengths from rest. */
const REST_BEND_RANGE = 0.9
/** A limb whose own bend is farther than this from a person's, such as a foreleg or a bird's leg, keeps its own. */
const MOST_HUMAN_RADIANS = 2

const turn = newQuat()
const hinge = newVec3()

/** Brings an arm, a leg or a simple chain to its target, at its procedural bend. */
export class LimbSolver implements ChainSolver {
  private readonly chain: Chain
  private readonly context: StepContext
  private readonly limb: Limb
  /** Null for a simple chain, which has no anatomy. */
  private readonly kind: LimbKind | null
  private readonly trunk: TurnedJoint | null
  private readonly isUnevenlyScaled: boolean
  /** From the natural bend to the middle of the side that a bend constraint allows. */
  private readonly allowedRadians: number
  /** -1 where the limb's own bend is the other way from a person's. */
  private readonly kneeSense: number
  private readonly shape = new LimbShape()
  private readonly trunkTurn = newQuat()
  private readonly ownAxis = newVec3()
  private readonly ownBend = newVec3()
  private readonly heading = headingAlong(this.shape.axis, 1)

  constructor(chain: Chain, context: StepContext) {
    const { type, side } = chain
    const limb = context.rest.limbOf(chain)
    const isNegative = chain.bend === 'negative'
    this.chain = chain
    this.context = context
    this.limb = isNegative ? { ...limb, hingeInUpper: vec3.negate(newVec3(), limb.hingeInUpper) as Vec3 } : limb
    this.kind = type === 'arm' || type === 'leg' ? { type, side: side === 'right' ? side : 'left' } : null
    this.trunk = context.rest.trunkOf(chain, context.neutralPose)
    this.isUnevenlyScaled = context.rest.isUnderUnevenScale(limb.end)
    measureLimb(limb, context.rest.pose, this.shape)
    if (this.kind) this.noteSwivel(this.kind)
    this.kneeSense = Math.abs(this.heading.swivelRadians) > MOST_HUMAN_RADIANS ? -1 : 1
    this.allowedRadians = this.kneeSense < 0 === isNegative ? 0 : Math.PI
  }

  /** Notes how the pose underneath bends the limb. It comes before the shoulder is moved. */
  prepare(targetInScene: Readonly<Vec3>): void {
    const { chain, shape, kind } = this
    const { pose } = this.context
    measureLimb(this.limb, pose, shape)
    if (chain.bend === 'negative' || (chain.bend === 'positive' && shape.flexRadians > MEANT_FLEX_FROM))
      this.reverseFlex()
    if (kind) {
      this.trunk?.turnIn(pose, this.trunkTurn)
      this.noteSwivel(kind)
      this.keepOwnSwivel(targetInScene)
    } else {
      vec3.copy(this.ownAxis, shape.axis)
      vec3.copy(this.ownBend, shape.bend)
    }
  }

  measure(line: ChainLine): void {
    const { chain, shape } = this
    if (chain.clavicle !== null) carryShape(this.limb, this.context.pose, shape)
    vec3.copy(line.root, shape.root)
    if (chain.joints.length === 3) line.reach = shape.upperLength + shape.lowerLength
    else line.measureReach()
  }

  solve(line: ChainLine): void {
    const { chain, limb, shape, kind, heading } = this
    const { target, axis, proceduralBend } = line
    const { pose } = this.context
    if (chain.joints.length === 4) {
      foldHindLeg(chain.joints, target, pose, this.kneeSense)
      measureLimb(limb, pose, shape)
    }
    heading.axis = axis
    heading.extension = line.span / (shape.upperLength + shape.lowerLength) || 0
    if (kind) naturalBend(proceduralBend, kind, heading, this.trunkTurn)
    else vec3.transformQuat(proceduralBend, this.ownBend, shortestTurn(turn, this.ownAxis, axis))
    solveTwoBone(limb, shape, target, proceduralBend, pose)
  }

  /** Over a clip, an elbow keeps the clip's own bend. */
  followEnd(line: ChainLine, carriedTurn: Readonly<Quat>, endTurn: Readonly<Quat>): void {
    const { kind, heading } = this
    if (!kind || (kind.type === 'arm' && this.context.isOverClip)) return
    followEndTurn(heading, kind, line.proceduralBend, carriedTurn, endTurn)
    line.swingRadians = heading.followRadians
  }

  settle({ target: targetInScene }: ChainLine): void {
    if (this.isUnevenlyScaled) settleOnTarget(this.limb, targetInScene, this.context.pose)
  }

  private noteSwivel(kind: LimbKind): void {
    const { shape, heading } = this
    heading.axis = shape.axis
    heading.extension = shape.span / (shape.upperLength + shape.lowerLength) || 0
    matchSwivel(heading, kind, shape.bend, this.trunkTurn)
  }

  /** Leaves as much of the noted swivel as the limb keeps on its way to the target. */
  private keepOwnSwivel(targetInScene: Readonly<Vec3>): void {
    const { chain, shape, heading } = this
    const radians = heading.swivelRadians
    // FK or a clip may have bent the limb to the forbidden side, which does not make that side its own.
    if (chain.bend !== 'free' && Math.cos(radians - this.allowedRadians) < 0)
      heading.swivelRadians = this.allowedRadians
    else if (!this.context.isOverClip && chain.bend !== 'negative' && Math.abs(radians) <= MOST_HUMAN_RADIANS) {
      const range = REST_BEND_RANGE * (shape.upperLength + shape.lowerLength)
      const { end } = shape
      const away = lengthOf(targetInScene[0] - end[0], targetInScene[1] - end[1], targetInScene[2] - end[2])
      heading.swivelRadians *= 1 - smoothstep(0, range, away)
    }
  }

  /** Mirrors a flex that lies on the forbidden side of the hinge. */
  private reverseFlex(): void {
    const { limb, shape } = this
    const { pose } = this.context
    vec3.transformQuat(hinge, limb.hingeInUpper, pose.rotationOf(limb.upper, turn))
    if (vec3.dot(hinge, shape.planeNormal) >= 0) return
    pose.turnBy(limb.lower, quat.setAxisAngle(turn, shape.planeNormal, -2 * shape.flexRadians) as Quat)
    measureLimb(limb, pose, shape)
  }
}
