// A pin, or a control that follows an object: what holds a control somewhere, whatever its layers say.
import { vec3 } from 'gl-matrix'
import { SAME_TIME } from '../curves/keys.ts'
import type { Anchor, ObjectRef, Part, Pin } from '../document/document.ts'
import { editableTracksOf, heardSpansOf } from '../document/queries.ts'
import { blendToward, copyNumbers, newQuat, newVec3 } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { ChannelName } from '../rig/controls.ts'
import { RigidSpace } from './space.ts'

const EASE_IN_SECONDS = 0.25
const EASE_OUT_SECONDS = 0.4

/** Poses as much of the scene as an object needs, and says where it is. */
export type Locate = (object: ObjectRef, out: RigidSpace) => void

interface Timing {
  easeInFrom: number
  from: number
  to: number
  easeOutFrom: number
  easeOutTo: number
}

const ALWAYS: Timing = {
  easeInFrom: -Infinity,
  from: -Infinity,
  to: Infinity,
  easeOutFrom: Infinity,
  easeOutTo: Infinity,
}

const newPlace = (): Record<ChannelName, number[]> => ({ position: newVec3(), rotation: newQuat(), value: [0] })

/**
 * It looks at its object only from `from` up to `to`. It eases in and out against the places where it arrived and left,
 * so a hand can be pinned to a box until the very moment that the box is pinned to the hand.
 */
export class Fastening {
  readonly anchor: Anchor & Partial<Pin>
  readonly timing: Timing
  private readonly locate: Locate
  private readonly objectSpace = new RigidSpace()
  private readonly places = { arrival: newPlace(), departure: newPlace() }
  private readonly isNoted = { arrival: false, departure: false }

  constructor(anchor: Anchor | Pin, locate: Locate, timing = ALWAYS) {
    this.anchor = anchor
    this.locate = locate
    this.timing = timing
    if (!anchor.object) for (const place of ['arrival', 'departure'] as const) this.notePlace(place)
  }

  holdsAt(time: number): boolean {
    return time >= this.timing.from && time < this.timing.to
  }

  /** The two times at which `notePlace` must be called, where there is an object that may move. */
  get moments(): { time: number; place: 'arrival' | 'departure' }[] {
    const { from, to } = this.timing
    if (this.timing === ALWAYS || !this.anchor.object) return []
    return [
      { time: from, place: 'arrival' },
      { time: Math.max(to - 2 * SAME_TIME, from), place: 'departure' },
    ]
  }

  notePlace(place: 'arrival' | 'departure'): void {
    for (const channel of ['position', 'rotation'] as const) this.writeAnchor(channel, this.places[place][channel])
    this.isNoted[place] = true
  }

  /** How much say it has, from 0 to 1. */
  weightAt(time: number): number {
    const { easeInFrom, from, to, easeOutFrom, easeOutTo } = this.timing
    if (time < from) return smoothstep(easeInFrom, from, time)
    return time >= to && time >= easeOutTo ? 0 : 1 - smoothstep(easeOutFrom, easeOutTo, time)
  }

  apply(time: number, channel: ChannelName, valueInScene: number[]): void {
    const { velocity } = this.anchor
    const place = time < this.timing.from ? 'arrival' : 'departure'
    const weight = this.weightAt(time)
    if (weight === 0) return
    if (channel === 'position' && velocity) this.drift(time, velocity, weight, valueInScene)
    else if (this.holdsAt(time)) this.writeAnchor(channel, valueInScene)
    else if (this.isNoted[place]) blendToward(valueInScene, this.places[place][channel], weight)
  }

  private drift(time: number, velocity: Vec3, weight: number, valueInScene: number[]): void {
    for (let axis = 0; axis < 3; axis++) {
      const place = this.anchor.position[axis] + velocity[axis] * (time - this.timing.from)
      valueInScene[axis] += (place - valueInScene[axis]) * weight
    }
  }

  private writeAnchor(channel: ChannelName, outInScene: number[]): void {
    const { object, position, rotation } = this.anchor
    const value = channel === 'position' ? position : rotation
    if (!value) return
    if (object) this.locate(object, this.objectSpace)
    copyNumbers(outInScene, value)
    this.objectSpace.toScene(channel, outInScene)
  }
}

export function easesOf({ easeIn = EASE_IN_SECONDS, easeOut = EASE_OUT_SECONDS }: Pin): [number, number] {
  return [easeIn, easeOut]
}

/** Where a pin holds its control at a time, in its object's space. */
export function placeAt({ position, velocity = [0, 0, 0], from }: Pin, time: number): Vec3 {
  return vec3.scaleAndAdd(newVec3(), position, velocity, time - from) as Vec3
}

export function timingOf(pin: Pin, part: Part): Timing {
  const { control, from, to } = pin
  const [easeIn, easeOut] = easesOf(pin)
  const earlier = part.pins.findLast((other) => other.control === control && other.from < from)
  const easeInFrom = Math.max(from - easeIn, earlier?.to ?? -Infinity)
  if (control !== 'root') return { easeInFrom, from, to, easeOutFrom: to, easeOutTo: to + easeOut }

  // What is put down stays there, until it is keyed or performed again.
  const firstAfter = (times: number[]): number =>
    times.reduce((first, time) => (time > to ? Math.min(first, time) : first), Infinity)
  const tracks = editableTracksOf(part).filter((track) => track.control === control)
  const nextKey = firstAfter(tracks.flatMap(({ keys }) => keys.map(({ time }) => time)))
  const nextSpan = firstAfter(heardSpansOf(part).flatMap((span) => (span.control === control ? [span.start] : [])))
  return {
    easeInFrom,
    from,
    to,
    easeOutFrom: nextKey < nextSpan ? to : nextSpan,
    easeOutTo: Math.min(nextKey, nextSpan),
  }
}
