import { vec3 } from 'gl-matrix'
import { newQuat } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { liftClavicle } from '../rig/clavicle.ts'
import { controlName } from '../rig/controls.ts'
import type { Limb } from '../rig/limb.ts'
import type { Chain } from '../rig/rig.ts'
import { turnToward } from '../rig/spine.ts'
import type { LiveControl } from './channel.ts'
import type { TurnedJoint } from './rest.ts'
import type { RigidSpace } from './space.ts'
import type { StepContext } from './step.ts'

const turn = newQuat()

/** Turns a clavicle. Its control is stored as an offset from where it goes by itself, in the chest's axes. */
export class Shoulder {
  readonly control: LiveControl
  private readonly clavicle: number
  private readonly chain: Chain
  private readonly limb: Limb
  private readonly trunk: TurnedJoint | null
  private readonly neutralTrunk: TurnedJoint | null
  private readonly context: StepContext

  constructor(clavicle: number, chain: Chain, context: StepContext) {
    this.control = context.control(controlName('shoulder', chain))
    this.clavicle = clavicle
    this.chain = chain
    this.limb = context.rest.limbOf(chain)
    this.trunk = context.rest.trunkOf(chain)
    this.neutralTrunk = context.rest.trunkOf(chain, context.neutralPose)
    this.context = context
  }

  move(time: number, targetInScene: Readonly<Vec3>): void {
    const { clavicle, chain, limb } = this
    const { pose } = this.context
    const { position } = this.control
    const { origin, rotation: trunkTurn } = position.space as RigidSpace
    this.trunk?.turnIn(pose, trunkTurn)
    const side = chain.side === 'right' ? 'right' : 'left'
    const fromNeutral = this.neutralTrunk?.turnIn(pose, turn) ?? trunkTurn
    liftClavicle(clavicle, limb, side, targetInScene, fromNeutral, chain.clavicleStrength, pose)
    vec3.copy(origin, pose.positionOf(limb.upper, position.value))
    if (!position.isDriven) return
    const wanted = position.resolve(time)
    pose.turnBy(clavicle, turnToward(turn, clavicle, limb.upper, wanted, pose))
  }
}
