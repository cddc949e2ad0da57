import { controlName, type FingerRole, fingerRolesOf } from '../../rig/controls.ts'
import type { Chain } from '../../rig/rig.ts'
import type { PointerInput } from '../room/pointer-input.ts'
import type { CapturedControls } from './captured-controls.ts'
import { bendsOfController, bendsOfJoints, newBends } from './finger-bends.ts'

/** Tracked fingers tremble by a degree or so. A larger change is a movement, and is followed sooner. */
const RESTING_HERTZ = 2
const HERTZ_PER_DEGREE_BEHIND = 1
const VALUE = ['value'] as const

/** One hand's fingers. Each has a bend of its own, so the curl that they share is held at zero. */
export class CapturedFingers {
  private readonly controls: [FingerRole, name: string][]
  private readonly bends = newBends()

  constructor(arm: Chain) {
    this.controls = fingerRolesOf(arm).map((role) => [role, controlName(role, arm)])
  }

  drive(captured: CapturedControls, input: PointerInput, seconds: number): void {
    const { bends } = this
    const isController = input.kind === 'controller'
    if (isController) bendsOfController(bends, input.trigger, input.grip)
    else if (input.hasFingers) bendsOfJoints(bends, input.fingers, input.wrist, input.wristRotation)
    else return
    for (const [role, name] of this.controls) {
      // A controller cannot tell it, so its slider and its keys still do.
      const grab = role === 'spread' && isController ? null : captured.drive(name, VALUE)
      if (!grab?.raw) continue
      grab.raw.value[0] = bends[role]
      const behind = bends[role] - grab.shown.value[0]
      const hertz = RESTING_HERTZ + HERTZ_PER_DEGREE_BEHIND * Math.abs(behind)
      grab.shown.value[0] += behind * (grab.heldSeconds > 0 ? 1 - Math.exp(-2 * Math.PI * hertz * seconds) : 1)
    }
  }
}
