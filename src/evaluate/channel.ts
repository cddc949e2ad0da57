import { firstAfter } from '../curves/sampled-track.ts'
import { copyNumbers, newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChannelName, Control } from '../rig/controls.ts'
import type { ActorPlane } from './actor-plane.ts'
import type { Fastening } from './fastening.ts'
import { addOffset, type Source } from './sources.ts'
import type { Space } from './space.ts'

/** What an actor's channels share, so that letting go of nothing costs nothing. */
export interface Holds {
  mayHaveAny: boolean
}

/** The position, rotation or value of one control: its layers, its pins, and whatever holds it. */
export class Channel<Value extends number[] = number[]> {
  readonly name: ChannelName
  /** In scene space, as of the last evaluation. */
  readonly value: Value
  /** What the layers were last folded over, in the channel's own space. */
  readonly bare: number[]
  readonly space: Space
  /** They have their say after the layers, in order. */
  readonly fastenings: Fastening[] = []
  /** In scene space. It counts only while `isHeld`. */
  readonly held: number[]
  isHeld = false
  /** As `showUnkeyed` and `ride` left them. */
  unkeyed: readonly number[] | null = null
  riding: readonly number[] | null = null
  /** Whether anything ever moves it away from what the skeleton under it does. Kept, as every frame asks it often. */
  isDriven: boolean
  /** In a flat puppet, it has the last word. */
  plane: ActorPlane | null = null
  readonly sources: readonly Source[]
  private readonly holds: Holds
  /** For each fastening, the latest end up to it and the earliest start from it on. Both rise, and so can be searched. */
  private readonly endsSoFar: number[] = []
  private readonly startsToCome: number[] = []

  constructor(name: ChannelName, value: Value, space: Space, sources: readonly Source[], holds: Holds) {
    this.name = name
    this.value = value
    this.space = space
    this.sources = sources
    this.holds = holds
    this.held = [...value]
    this.bare = [...value]
    this.isDriven = sources.length > 0
  }

  fasten(fastening: Fastening): void {
    const { endsSoFar, startsToCome } = this
    const { easeInFrom, from, to, easeOutTo } = fastening.timing
    const start = Math.min(easeInFrom, from)
    for (let i = startsToCome.length - 1; i >= 0 && startsToCome[i] > start; i--) startsToCome[i] = start
    startsToCome.push(start)
    endsSoFar.push(Math.max(to, easeOutTo, endsSoFar.at(-1) ?? to))
    this.fastenings.push(fastening)
    this.isDriven = true
  }

  /** Whether a pin holds it outright, and does not merely ease it. */
  isFastenedAt(time: number): boolean {
    const { fastenings, startsToCome } = this
    for (let i = firstAfter(this.endsSoFar, time); i < fastenings.length && startsToCome[i] <= time; i++)
      if (fastenings[i].holdsAt(time)) return true
    return false
  }

  hold(valueInScene: ArrayLike<number>): void {
    copyNumbers(this.held, valueInScene)
    this.isHeld = true
    this.isDriven = true
    this.holds.mayHaveAny = true
  }

  /** A hand's movement that rides on the layers, as an added take would store it. */
  ride(offset: readonly number[]): void {
    this.riding = offset
    this.isDriven = true
    this.holds.mayHaveAny = true
  }

  /** A move that is not keyed, as a key would store it. It hides the layers and the pins. */
  showUnkeyed(stored: readonly number[] | null): void {
    this.unkeyed = stored
    this.noteDrivers()
  }

  release(): void {
    if (!this.isHeld && !this.riding) return
    this.isHeld = false
    this.riding = null
    this.noteDrivers()
  }

  /** `value` comes in as what the skeleton does by itself, and leaves as what the control asks for. */
  resolve(time: number): Value {
    if (this.isDriven || this.plane) this.drive(time)
    return this.value
  }

  /** Folds the layers over a value in the channel's own space. */
  applyLayers(time: number, stored: number[]): void {
    const { sources } = this
    copyNumbers(this.bare, stored)
    if (this.unkeyed) copyNumbers(stored, this.unkeyed)
    else for (let i = 0; i < sources.length; i++) sources[i].apply(time, stored)
    if (this.riding) addOffset(stored, this.riding, 1)
  }

  private drive(time: number): void {
    const { name, value, space } = this
    this.plane?.note(name, value)
    if (this.isHeld) copyNumbers(value, this.held)
    else if (this.isDriven) {
      space.fromScene(name, value)
      this.applyLayers(time, value)
      space.toScene(name, value)
      if (!this.unkeyed) this.applyFastenings(time)
    }
    if (this.isDriven) this.plane?.confine(name, value)
  }

  private noteDrivers(): void {
    this.isDriven =
      this.isHeld || (this.unkeyed ?? this.riding) !== null || this.sources.length > 0 || this.fastenings.length > 0
  }

  /** Only those near the time, as a long walk has a pin for every step. */
  private applyFastenings(time: number): void {
    const { fastenings, startsToCome } = this
    for (let i = firstAfter(this.endsSoFar, time); i < fastenings.length && startsToCome[i] <= time; i++)
      fastenings[i].apply(time, this.name, this.value)
  }
}

/** A control with its channels. Those that it does not have are there too, and nothing drives them. */
export interface LiveControl extends Control {
  position: Channel<Vec3>
  rotation: Channel<Quat>
  value: Channel<[number]>
}

export function liveControl(
  { name, role, chain, node, channels, controller }: Control,
  space: Space,
  holds: Holds,
  sourcesOf: (channel: ChannelName) => Source[],
): LiveControl {
  const channel = <Value extends number[]>(name: ChannelName, value: Value): Channel<Value> =>
    new Channel(name, value, space, channels.includes(name) ? sourcesOf(name) : [], holds)
  return {
    // Named one by one, so that every control has one shape, which V8 reads faster.
    name,
    role,
    chain,
    node,
    channels,
    controller,
    position: channel('position', newVec3()),
    rotation: channel('rotation', newQuat()),
    value: channel<[number]>('value', [0]),
  }
}

export function isDriven(control: LiveControl | null): boolean {
  return control !== null && (control.position.isDriven || control.rotation.isDriven || control.value.isDriven)
}

/** A control's one number, which is `otherwise` where nothing drives it. */
export function resolveValue({ value }: LiveControl, otherwise: number, time: number): number {
  value.value[0] = otherwise
  return value.resolve(time)[0]
}
