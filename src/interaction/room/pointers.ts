import { vec3 } from 'gl-matrix'
import { guardedRoom } from './guarded-room.ts'
import { Pointer } from './pointer.ts'
import type { PointerInput } from './pointer-input.ts'
import type { Room } from './room.ts'
import { StageGrip } from './stage-drag.ts'

const SAME_PINCH_METRES = 0.08

/** Every pointer in the room, and what they must agree on. */
export class Pointers {
  readonly byInput = new Map<PointerInput, Pointer>()
  /** Where eyes do the pointing, hands only reach and poke. */
  usesGaze = false
  private readonly room: Room
  private readonly stageGrip: StageGrip

  constructor(room: Room, isCapturing: () => boolean) {
    const { editor, stage } = room
    this.room = guardedRoom(room, isCapturing)
    this.stageGrip = new StageGrip(
      stage,
      () => isCapturing() || editor.transport.take !== null || editor.grabs.all.length > 0,
    )
  }

  step(inputs: ReadonlySet<PointerInput>, seconds: number): void {
    const { byInput } = this
    for (const [input, pointer] of byInput) {
      if (inputs.has(input)) continue
      pointer.end('cancel')
      byInput.delete(input)
    }
    for (const input of inputs) {
      if (!byInput.has(input)) byInput.set(input, new Pointer(input, this.room, this.stageGrip))
      this.usesGaze ||= input.kind === 'gaze'
    }
    for (const pointer of byInput.values()) if (pointer.input.kind === 'gaze') this.dropDoubleOf(pointer)
    for (const pointer of byInput.values()) pointer.step(seconds, this.mayUseRay(pointer.input))
  }

  mayUseRay({ kind, hasRay }: PointerInput): boolean {
    return hasRay && (kind !== 'hand' || !this.usesGaze)
  }

  /** For when the session loses the person's attention. Held controls are kept, and all else is called off. */
  interrupt(): void {
    this.room.editor.interrupt()
    for (const pointer of this.byInput.values()) pointer.end('cancel')
  }

  recentre(): void {
    for (const pointer of this.byInput.values()) pointer.recentre()
  }

  /** One pinch can arrive both from a hand's joints and as a gaze pointer. The hand keeps only what it is touching. */
  private dropDoubleOf(gaze: Pointer): void {
    const hand = gaze.input.isPressed ? this.handOf(gaze.input) : null
    if (!hand?.input.isPressed) return
    const doubled = hand.isTouching ? gaze : hand
    doubled.end('cancel')
  }

  /** A gaze pointer may not say which hand pinched. It is the nearest, as the other can come close too. */
  private handOf(gaze: PointerInput): Pointer | null {
    let nearest: Pointer | null = null
    let least = SAME_PINCH_METRES
    for (const [input, pointer] of this.byInput) {
      if (input.kind !== 'hand') continue
      if (input.side === gaze.side) return pointer
      const distance = vec3.distance(input.pinchPoint, gaze.pinchPoint)
      if (gaze.side !== 'none' || distance >= least) continue
      nearest = pointer
      least = distance
    }
    return nearest
  }
}
