import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnBetween } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { Stage } from '../stage.ts'
import type { Offer, Reach } from '../tools/tool.ts'
import type { ToolPointer } from '../tools/tools.ts'
import type { Carry } from './carry.ts'
import type { Gesture } from './gesture.ts'

/** A pinch that wanders no further than this in the room is a click. */
const CLICK_METRES = 0.008

/** A tool's offer, taken by a hand. What it took goes as far as the hand does. */
export class ToolGesture implements Gesture {
  private readonly pointer: ToolPointer
  private readonly offer: Offer
  private readonly carry: Carry
  private readonly stage: Stage
  private readonly reachNow: () => Reach
  private readonly startInScene: Vec3
  private readonly startRotation: Quat

  constructor(pointer: ToolPointer, offer: Offer, carry: Carry, stage: Stage, reachNow: () => Reach) {
    this.pointer = pointer
    this.offer = offer
    this.carry = carry
    this.stage = stage
    this.reachNow = reachNow
    this.startInScene = stage.pointToScene(newVec3(), carry.rawPoint)
    this.startRotation = [...carry.rawRotation]
  }

  get isOver(): boolean {
    return this.pointer.offer !== this.offer
  }

  move(seconds: number): void {
    const { carry, stage, offer, pointer } = this
    carry.follow(seconds)
    const moved = stage.pointToScene(newVec3(), carry.steady.position)
    vec3.subtract(moved, moved, this.startInScene)
    if (offer.click && !pointer.drag && vec3.length(moved) * stage.scale < CLICK_METRES) return
    const turn = offer.isNear ? turnBetween(newQuat(), this.startRotation, carry.steady.rotation) : newQuat()
    pointer.move(vec3.add(moved, offer.point, moved) as Vec3, stage.turnToScene(turn, turn), this.reachNow())
  }

  commit(): void {
    if (!this.isOver) this.pointer.commit()
  }

  cancel(): void {
    this.pointer.cancel()
  }
}
