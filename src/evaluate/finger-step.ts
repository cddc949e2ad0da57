import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat } from '../math/types.ts'
import { controlName } from '../rig/controls.ts'
import type { Knuckle } from '../rig/knuckles.ts'
import type { Chain } from '../rig/rig.ts'
import { commonAncestor } from '../rig/skeleton.ts'
import { type LiveControl, resolveValue } from './channel.ts'
import { applyLimits, type Step, type StepContext } from './step.ts'

const axis = newVec3()
const turn = newQuat()

/** Closes and parts the fingers of one hand, from where the clip and FK have them. */
export class FingerStep implements Step {
  readonly top: number
  private readonly arm: Chain
  private readonly nodes: readonly number[]
  private readonly curl: LiveControl
  private readonly spread: LiveControl
  /** In the order of the arm's fingers. */
  private readonly bends: readonly LiveControl[]
  private readonly controls: readonly LiveControl[]
  private readonly context: StepContext

  constructor(arm: Chain, context: StepContext) {
    this.nodes = arm.fingers.flatMap(({ joints }) => joints)
    this.top = commonAncestor(context.pose.skeleton, this.nodes)
    this.arm = arm
    this.curl = context.control(controlName('curl', arm))
    this.spread = context.control(controlName('spread', arm))
    this.bends = arm.fingers.map(({ name }) => context.control(controlName(name, arm)))
    this.controls = [this.curl, this.spread, ...this.bends]
    this.context = context
  }

  private get isDriven(): boolean {
    const { controls } = this
    for (let i = 0; i < controls.length; i++) if (controls[i].value.isDriven) return true
    return false
  }

  run(time: number, reportsControls: boolean): boolean {
    if (!reportsControls && !this.isDriven) return false
    const curlDegrees = resolveValue(this.curl, 0, time)
    const spreadDegrees = resolveValue(this.spread, 0, time)
    const { arm, bends } = this
    let isBent = curlDegrees !== 0 || spreadDegrees !== 0
    for (let i = 0; i < bends.length; i++) if (resolveValue(bends[i], 0, time) !== 0) isBent = true
    if (!isBent) return false
    const { curl, spread } = this.context.rest.knucklesOf(arm)
    for (let i = 0; i < bends.length; i++)
      this.bend(curl.get(arm.fingers[i].name) ?? [], curlDegrees + bends[i].value.value[0])
    this.bend(spread, spreadDegrees)
    applyLimits(this.nodes, this.context)
    return true
  }

  private bend(knuckles: readonly Knuckle[], degrees: number): void {
    const { pose } = this.context
    for (let i = 0; degrees !== 0 && i < knuckles.length; i++) {
      const { node, axisInParent, share } = knuckles[i]
      vec3.transformQuat(axis, axisInParent, pose.parentRotationOf(node, turn))
      pose.turnBy(node, quat.setAxisAngle(turn, axis, share * degrees * RADIANS_PER_DEGREE) as Quat)
    }
  }
}
