import type { ChannelName } from '../rig/controls.ts'
import type { ActorSpace } from './actor-space.ts'
import type { Source } from './sources.ts'

/** The position, rotation or value of one control: its layers, and whatever holds it. */
export class Channel<Value extends number[] = number[]> {
  readonly name: ChannelName
  /** In scene space, as of the last evaluation. */
  readonly value: Value
  readonly space: ActorSpace
  /** A move that is not keyed, in actor space. It hides the layers. */
  unkeyed: readonly number[] | null = null
  private readonly sources: readonly Source[]
  private readonly held: number[]
  private isHeld = false

  constructor(name: ChannelName, value: Value, space: ActorSpace, sources: readonly Source[]) {
    this.name = name
    this.value = value
    this.space = space
    this.sources = sources
    this.held = [...value]
  }

  /** Whether anything moves it away from what the skeleton under it does. */
  get isDriven(): boolean {
    return this.isHeld || this.unkeyed !== null || this.sources.length > 0
  }

  hold(valueInScene: ArrayLike<number>): void {
    copyNumbers(this.held, valueInScene)
    this.isHeld = true
  }

  release(): void {
    this.isHeld = false
  }

  /** `value` comes in as what the skeleton does by itself, and leaves as what the control asks for. */
  resolve(time: number): Value {
    const { name, value, space, sources } = this
    if (this.isHeld) copyNumbers(value, this.held)
    else if (this.isDriven) {
      space.fromScene(name, value)
      if (this.unkeyed) copyNumbers(value, this.unkeyed)
      else for (let i = 0; i < sources.length; i++) sources[i].apply(time, value)
      space.toScene(name, value)
    }
    return value
  }
}

function copyNumbers(out: number[], from: ArrayLike<number>): void {
  for (let i = 0; i < out.length; i++) out[i] = from[i]
}
