import { quat, vec3 } from 'gl-matrix'
import type { BendSwitch } from '../document/document.ts'
import { bendModeAt } from '../document/queries.ts'
import { angleAbout, directionBetween, newQuat, newVec3, rotateAbout } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { BendMode } from '../rig/controls.ts'
import { swivelToGoal } from '../rig/goal-bend.ts'
import { LimbShape, measureLimb } from '../rig/limb.ts'
import { naturalBend, swivelForEndTurn } from '../rig/natural-bend.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Chain } from '../rig/rig.ts'
import { settleOnTarget, solveTwoBone } from '../rig/two-bone.ts'
import type { Channel } from './channel.ts'
import type { RestLimb } from './rest.ts'

/** The rest pose's own bend has given way to the natural one when the target is this many limb lengths from rest. */
const REST_BEND_RANGE = 0.9
/** How far off the limb's axis a goal is put, in limb lengths. */
const GOAL_DISTANCE = 0.7

export interface LimbChannels {
  position: Channel<Vec3>
  rotation: Channel<Quat>
  goal: Channel<Vec3>
  angle: Channel<[degrees: number]>
}

const trunkTurn = newQuat()
const carriedTurn = newQuat()
const swivelTurn = newQuat()

/** Poses one arm or leg. Its fields describe the last evaluation, in scene space. */
export class LimbEvaluator {
  readonly chain: Chain
  readonly shape = new LimbShape()
  /** From the limb's first joint toward its target. */
  readonly axis = newVec3()
  /** Where the elbow or knee would face at an angle of zero. */
  readonly proceduralBend = newVec3()
  mode: BendMode = 'angle'
  /** From the procedural bend to the actual one, whichever mode set it. */
  swivelRadians = 0
  private readonly plantedTurn = newQuat()
  private readonly rest: RestLimb
  private readonly channels: LimbChannels
  private readonly switches: readonly BendSwitch[]
  private readonly isOverClip: boolean

  constructor(rest: RestLimb, channels: LimbChannels, switches: readonly BendSwitch[], isOverClip: boolean) {
    this.chain = rest.chain
    this.rest = rest
    this.channels = channels
    this.switches = switches
    this.isOverClip = isOverClip
  }

  get isDriven(): boolean {
    const { position, rotation, goal, angle } = this.channels
    return position.isDriven || rotation.isDriven || goal.isDriven || angle.isDriven
  }

  /** Notes where the end is now, as the place where it stays if nothing drives it. */
  plant(pose: PoseBuffer): void {
    pose.positionOf(this.rest.end.node, this.channels.position.value)
    this.rest.end.turnIn(pose, this.plantedTurn)
  }

  /** `plant` comes first: for a foot before the hips move, for a hand after. */
  evaluate(time: number, pose: PoseBuffer): void {
    const { rest, chain, shape, axis, proceduralBend, channels } = this
    const target = channels.position.resolve(time)
    measureLimb(rest.limb, pose, shape)
    directionBetween(vec3.copy(axis, shape.axis) as Vec3, shape.root, target)
    this.findNeutralBend(target, pose)
    solveTwoBone(rest.limb, shape, target, proceduralBend, pose)

    rest.end.turnIn(pose, carriedTurn)
    const followRadians = swivelForEndTurn(chain, axis, carriedTurn, this.resolveEndTurn(time))
    rotateAbout(proceduralBend, proceduralBend, axis, followRadians)
    this.resolveSwivel(time)
    // Both modes only swing the bent limb round its axis, which moves neither of its ends.
    pose.turnBy(rest.limb.upper, quat.setAxisAngle(swivelTurn, axis, followRadians + this.swivelRadians) as Quat)
    if (rest.isUnevenlyScaled) settleOnTarget(rest.limb, target, pose)

    rest.end.turnIn(pose, carriedTurn)
    rest.end.setTurn(pose, this.resolveEndTurn(time))
  }

  /** The place for a goal that would swing the limb so far from its procedural bend. */
  goalForSwivel(radians: number, outInScene: Vec3): Vec3 {
    const { shape, axis } = this
    const reach = shape.upperLength + shape.lowerLength
    const span = Math.min(vec3.distance(shape.root, this.channels.position.value), reach)
    vec3.scale(outInScene, rotateAbout(outInScene, this.proceduralBend, axis, radians), GOAL_DISTANCE * reach)
    vec3.add(outInScene, vec3.scaleAndAdd(outInScene, outInScene, axis, span / 2), shape.root)
    return outInScene
  }

  /** The natural bend, swung by as much as the pose underneath differs from natural: a clip always, rest only nearby. */
  private findNeutralBend(target: Readonly<Vec3>, pose: PoseBuffer): void {
    const { rest, chain, shape, axis, proceduralBend } = this
    if (rest.trunk) rest.trunk.turnIn(pose, trunkTurn)
    else quat.identity(trunkTurn)
    const ownRadians = angleAbout(naturalBend(proceduralBend, chain, shape.axis, trunkTurn), shape.bend, shape.axis)
    const range = REST_BEND_RANGE * (shape.upperLength + shape.lowerLength)
    const ownShare = this.isOverClip ? 1 : 1 - smoothstep(0, range, vec3.distance(target, shape.end))
    rotateAbout(proceduralBend, naturalBend(proceduralBend, chain, axis, trunkTurn), axis, ownRadians * ownShare)
  }

  /** Left to itself, a hand goes with the forearm and a foot keeps its own turn. */
  private resolveEndTurn(time: number): Quat {
    const { rotation } = this.channels
    quat.copy(rotation.value, this.chain.type === 'arm' ? carriedTurn : this.plantedTurn)
    return rotation.resolve(time)
  }

  private resolveSwivel(time: number): void {
    const { goal, angle } = this.channels
    angle.value[0] = 0
    angle.resolve(time)
    this.goalForSwivel(0, goal.value)
    goal.resolve(time)
    this.mode = bendModeAt(this.switches, time)
    // A right-handed swing takes a left elbow outward and a left knee inward.
    const outwardSense = (this.chain.side === 'left') === (this.chain.type === 'arm') ? 1 : -1
    this.swivelRadians =
      this.mode === 'goal'
        ? swivelToGoal(this.shape.root, this.axis, this.proceduralBend, goal.value, outwardSense)
        : angle.value[0] * RADIANS_PER_DEGREE
  }
}
