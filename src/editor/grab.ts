import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { toOffsetFrom } from '../evaluate/sources.ts'
import { copyNumbers } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChannelName, Control } from '../rig/controls.ts'
import type { ControlPlacement } from './keying.ts'
import type { ControlRef } from './session.ts'

/** An elbow takes this long to start heeding its hand's turn, so that it does not jump at the grab. */
const FIRST_TURN_SECONDS = 0.4

/** What is shown is steadied. What is raw is kept in the take, to be cleaned up without lag. */
export const TRACKS = ['shown', 'raw'] as const

/** In scene space. */
export interface HeldValues {
  position: Vec3
  rotation: Quat
  value: [degrees: number]
}

export function copyOfValues({ position, rotation, value }: Readonly<HeldValues>): HeldValues {
  return { position: [...position], rotation: [...rotation], value: [...value] }
}

function valuesOf({ position, rotation, value }: LiveControl): HeldValues {
  return { position: [...position.value], rotation: [...rotation.value], value: [...value.value] }
}

/** A control in someone's hand. Whoever holds it writes `shown` before each frame. */
export class Grab {
  readonly ref: ControlRef
  readonly control: Control
  /** Which of the control's channels are held. */
  readonly channels: readonly ChannelName[]
  /** What the control had when it was taken. */
  readonly start: Readonly<HeldValues>
  readonly shown: HeldValues
  /** What a tracker gave before it was steadied. A mouse has no need of it. */
  raw: HeldValues | null = null
  /** While this is false the control holds still, and a take has a gap. */
  isTracked = true
  /** Set by the editor when the grab has ended, for whatever reason. */
  isOver = false
  /** False where no pinch begins or ends it: in body capture, and once the editor has ended it. */
  isPinched = true
  /** Grabs that share this are one undo step. */
  undoGroup: object = {}
  /** The rest of the selection and the twins, which are let go when this is. */
  followers: readonly Grab[] = []
  heldSeconds = 0
  /** Its movement since it was taken is added to what the layers do, instead of hiding them. */
  rides = false
  private readonly storedValues: HeldValues
  private readonly storedStart: HeldValues
  /** A hand that followed its forearm had no say in its elbow. This is the swing that it gets by being held. */
  private readonly firstTurnRadians: number

  constructor(ref: ControlRef, control: LiveControl, channels: readonly ChannelName[], chain?: ChainStep) {
    this.ref = ref
    this.control = control
    this.channels = channels
    this.start = valuesOf(control)
    this.shown = valuesOf(control)
    this.storedValues = valuesOf(control)
    this.storedStart = valuesOf(control)
    const isFirstTurn = chain?.chain.type === 'arm' && channels.includes('rotation') && !control.rotation.isDriven
    this.firstTurnRadians = isFirstTurn ? chain.swivelFor(control.rotation.value) : 0
  }

  /** Holds the control for one evaluation. */
  hold(evaluator: ActorEvaluator): void {
    const control = evaluator.control(this.ref.control)
    if (this.rides) {
      for (const channel of this.channels) control[channel].ride(this.stored(control, channel, this.shown))
      return
    }
    for (const channel of this.channels) control[channel].hold(this.shown[channel])
    const chain = this.firstTurnRadians === 0 ? undefined : evaluator.chainOf(control)
    if (chain) chain.withheldRadians = this.firstTurnRadians * (1 - smoothstep(0, FIRST_TURN_SECONDS, this.heldSeconds))
  }

  /** Values in scene space as a take stores them. The numbers hold until the next call. */
  stored(control: LiveControl, channel: ChannelName, values: HeldValues): readonly number[] {
    const [value, start] = [this.storedValues[channel], this.storedStart[channel]]
    copyNumbers(value, values[channel])
    control[channel].space.fromScene(channel, value)
    if (!this.rides) return value
    copyNumbers(start, this.start[channel])
    control[channel].space.fromScene(channel, start)
    toOffsetFrom(value, start)
    return value
  }

  /** The held channels, as the fields of a command. */
  fields(): ControlPlacement {
    const { position, rotation, value } = this.shown
    return {
      ...this.ref,
      ...(this.channels.includes('position') && { position }),
      ...(this.channels.includes('rotation') && { rotation }),
      ...(this.channels.includes('value') && { value: value[0] }),
    }
  }
}
