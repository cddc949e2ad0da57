import { vec3 } from 'gl-matrix'
import { NO_TURN, newQuat } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { type Clavicle, liftClavicle } from '../rig/clavicle.ts'
import { controlName } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'
import { turnToward } from '../rig/spine.ts'
import type { TurnedJoint } from '../rig/turned-joint.ts'
import type { LiveControl } from './channel.ts'
import type { RigidSpace } from './space.ts'
import type { StepContext } from './step.ts'

const turn = newQuat()

/** Turns a clavicle. Its control is stored as an offset from where it goes by itself, in the chest's axes. */
export class Shoulder {
  readonly control: LiveControl
  private readonly clavicle: Clavicle
  private readonly trunk: TurnedJoint | null
  private readonly neutralTrunk: TurnedJoint | null
  private readonly context: StepContext

  constructor(node: number, chain: Chain, context: StepContext) {
    this.control = context.control(controlName('shoulder', chain))
    const side = chain.side === 'right' ? 'right' : 'left'
    this.clavicle = { node, limb: context.rest.limbOf(chain), side, strength: chain.clavicleStrength }
    this.trunk = context.rest.trunkOf(chain)
    this.neutralTrunk = context.rest.trunkOf(chain, context.neutralPose)
    this.context = context
  }

  move(time: number, targetInScene: Readonly<Vec3>, reportsControls: boolean): void {
    const { node, limb } = this.clavicle
    const { pose } = this.context
    const { position } = this.control
    liftClavicle(this.clavicle, targetInScene, this.neutralTrunk?.turnIn(pose, turn) ?? NO_TURN, pose)
    if (!position.isDriven && !reportsControls) return
    const { origin, rotation: trunkTurn } = position.space as RigidSpace
    this.trunk?.turnIn(pose, trunkTurn)
    vec3.copy(origin, pose.positionOf(limb.upper, position.value))
    if (!position.isDriven) return
    const wanted = position.resolve(time)
    pose.turnBy(node, turnToward(turn, node, limb.upper, wanted, pose))
  }
}
