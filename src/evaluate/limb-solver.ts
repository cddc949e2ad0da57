import { quat, vec3 } from 'gl-matrix'
import { angleAbout, newQuat, newVec3, rotateAbout, shortestTurn } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { foldHindLeg } from '../rig/hind-leg.ts'
import { type Limb, LimbShape, MEANT_FLEX_FROM, measureLimb } from '../rig/limb.ts'
import { type Build, naturalBend, swivelForEndTurn } from '../rig/natural-bend.ts'
import type { Chain } from '../rig/rig.ts'
import { settleOnTarget, solveTwoBone } from '../rig/two-bone.ts'
import type { TurnedJoint } from './rest.ts'
import type { StepContext } from './step.ts'

/** The rest pose's own bend has given way to the natural one when the target is this many limb lengths from rest. */
const REST_BEND_RANGE = 0.9
/** A limb whose own bend is farther than this from a person's, such as a foreleg or a bird's leg, keeps its own. */
const MOST_HUMAN_RADIANS = 2

const turn = newQuat()
const hinge = newVec3()

function radiansFromNatural(shape: LimbShape, build: Build, trunkTurn: Readonly<Quat>): number {
  const extension = vec3.distance(shape.root, shape.end) / (shape.upperLength + shape.lowerLength) || 0
  return angleAbout(naturalBend(hinge, build, shape.axis, extension, trunkTurn), shape.bend, shape.axis)
}

/** Brings an arm, a leg or a simple chain to its target, at its procedural bend. */
export class LimbSolver {
  private readonly chain: Chain
  private readonly context: StepContext
  private readonly limb: Limb
  /** Null for a simple chain, which has no anatomy. */
  private readonly build: Build | null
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
  private ownRadians = 0
  private extension = 0

  constructor(chain: Chain, context: StepContext) {
    const { type, side } = chain
    const limb = context.rest.limbOf(chain)
    const isNegative = chain.bend === 'negative'
    this.chain = chain
    this.context = context
    this.limb = isNegative ? { ...limb, hingeInUpper: vec3.negate(newVec3(), limb.hingeInUpper) as Vec3 } : limb
    this.build = type === 'arm' || type === 'leg' ? { type, side: side === 'right' ? side : 'left' } : null
    this.trunk = context.rest.trunkOf(chain, context.neutralPose)
    this.isUnevenlyScaled = context.rest.isUnderUnevenScale(limb.end)
    const restRadians =
      this.build && radiansFromNatural(measureLimb(limb, context.rest.pose, this.shape), this.build, this.trunkTurn)
    this.kneeSense = Math.abs(restRadians ?? 0) > MOST_HUMAN_RADIANS ? -1 : 1
    this.allowedRadians = this.kneeSense < 0 === isNegative ? 0 : Math.PI
  }

  /** Notes how the pose underneath bends the limb. It comes before the shoulder is moved. */
  prepare(targetInScene: Readonly<Vec3>): void {
    const { chain, limb, shape, trunkTurn, ownBend, build } = this
    const { pose, isOverClip } = this.context
    this.trunk?.turnIn(pose, trunkTurn)
    measureLimb(limb, pose, shape)
    if (chain.bend === 'negative' || (chain.bend === 'positive' && shape.flexRadians > MEANT_FLEX_FROM))
      this.reverseFlex()
    vec3.copy(this.ownAxis, shape.axis)
    vec3.copy(ownBend, shape.bend)
    if (build) {
      const reach = shape.upperLength + shape.lowerLength
      const radians = radiansFromNatural(shape, build, trunkTurn)
      const keepsOwn = isOverClip || chain.bend === 'negative' || Math.abs(radians) > MOST_HUMAN_RADIANS
      const distanceFromOwn = vec3.distance(targetInScene, shape.end)
      this.ownRadians = radians * (keepsOwn ? 1 : 1 - smoothstep(0, REST_BEND_RANGE * reach, distanceFromOwn))
      // FK or a clip may have bent the limb to the forbidden side, which does not make that side its own.
      if (chain.bend !== 'free' && Math.cos(radians - this.allowedRadians) < 0) this.ownRadians = this.allowedRadians
    }
  }

  solve(targetInScene: Readonly<Vec3>, axisInScene: Readonly<Vec3>, outBendInScene: Vec3): void {
    const { chain, limb, shape, build } = this
    const { pose } = this.context
    if (chain.joints.length === 4) foldHindLeg(chain.joints, targetInScene, pose, this.kneeSense)
    if (chain.joints.length === 4 || chain.clavicle !== null) measureLimb(limb, pose, shape)
    this.extension = vec3.distance(shape.root, targetInScene) / (shape.upperLength + shape.lowerLength) || 0
    if (build) {
      naturalBend(outBendInScene, build, axisInScene, this.extension, this.trunkTurn)
      rotateAbout(outBendInScene, outBendInScene, axisInScene, this.ownRadians)
    } else vec3.transformQuat(outBendInScene, this.ownBend, shortestTurn(turn, this.ownAxis, axisInScene))
    solveTwoBone(limb, shape, targetInScene, outBendInScene, pose)
  }

  /** How far the end's turn swings the limb. Over a clip, an elbow keeps the clip's own bend. */
  swivelFor(axisInScene: Readonly<Vec3>, bendInScene: Readonly<Vec3>, carriedTurn: Quat, endTurn: Quat): number {
    const { build, context } = this
    if (!build || (build.type === 'arm' && context.isOverClip)) return 0
    return swivelForEndTurn(build, axisInScene, bendInScene, this.extension, carriedTurn, endTurn)
  }

  settle(targetInScene: Readonly<Vec3>): void {
    if (this.isUnevenlyScaled) settleOnTarget(this.limb, targetInScene, this.context.pose)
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
