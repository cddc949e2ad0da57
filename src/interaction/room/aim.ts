import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Handle } from '../handle.ts'
import { HandlePick, pickAlongRay, pickNear } from '../picking.ts'
import type { Ray } from '../ray.ts'
import type { Offer, Reach } from '../tools/tool.ts'
import type { PointerInput } from './pointer-input.ts'
import type { Room } from './room.ts'
import { type Widget, WidgetHit, widgetAlongRay, widgetUnder } from './widgets.ts'

const NEAR_METRES = { hand: 0.03, gaze: 0.03, controller: 0.05 }
const RAY_RADIANS = { hand: 2 * RADIANS_PER_DEGREE, controller: 1.5 * RADIANS_PER_DEGREE, gaze: 3 * RADIANS_PER_DEGREE }
/** A pinch that misses a handle by less than this many times the reach was meant for it, and must not move the stage. */
const NEAR_MISS_FACTOR = 2.5
/** What is lit stays lit a little beyond its reach, so that a trembling hand does not make it flicker. */
const STICKINESS = 1.25

const pick = new HandlePick()
const hit = new WidgetHit()
const pointInScene = newVec3()
const rayInScene: Ray = { origin: newVec3(), direction: newVec3() }

/** What a pointer would take if it pressed now. */
export class Aim {
  handle: Handle | null = null
  widget: Widget | null = null
  /** What a rigging tool would do. It comes before the handle. */
  offer: Offer | null = null
  /** Whether it is within the hand's reach, rather than along the ray. */
  isNear = false
  /** Whether it is well clear of everything, so that a press takes the stage. */
  isClear = false
  readonly pointInRoom = newVec3()
  private isReaching = false

  clear(): void {
    this.handle = this.widget = this.offer = null
    this.isNear = this.isClear = false
  }

  update(input: PointerInput, room: Room, mayUseRay: boolean): void {
    const lit = this.handle
    this.clear()
    const nearMisses = this.aimNear(input, room, lit)
    // A hand among the handles is reaching, not pointing, but eyes point wherever the hand is.
    this.isReaching = nearMisses < NEAR_MISS_FACTOR && input.kind !== 'gaze'
    if (this.isNear || this.isReaching || !mayUseRay) return
    const { widget, distance, point } = widgetAlongRay(room.widgets, input.ray, hit)
    const { stage, handles } = room
    stage.pointToScene(rayInScene.origin, input.ray.origin)
    stage.directionToScene(rayInScene.direction, input.ray.direction)
    const rayMisses = missesOf(pickAlongRay(handles.all, rayInScene, pick), RAY_RADIANS[input.kind], lit)
    stage.pointToRoom(this.pointInRoom, pick.point)
    const isBeforeWidget = vec3.distance(input.ray.origin, this.pointInRoom) < distance
    if (rayMisses <= (widget ? 0.5 : 1) && isBeforeWidget) this.handle = pick.handle
    else if (widget) this.takeWidget(widget, point)
    else this.isClear = rayMisses > NEAR_MISS_FACTOR
  }

  /** Where the pointer is, as a tool wants to know it. */
  reachOf(input: PointerInput, { stage }: Room, mayUseRay: boolean): Reach {
    const ray = {
      origin: stage.pointToScene(newVec3(), input.ray.origin),
      direction: stage.directionToScene(newVec3(), input.ray.direction),
    }
    return {
      ray: mayUseRay && !this.widget ? ray : null,
      point: input.kind === 'gaze' ? null : stage.pointToScene(newVec3(), input.pinchPoint),
      metres: NEAR_METRES[input.kind] / stage.scale,
      radians: this.isReaching ? 0 : RAY_RADIANS[input.kind],
      handle: this.handle,
    }
  }

  /** A panel that the hand is at comes first, and so does one that it points at, unless the hand touches the work. */
  consider(offer: Offer | null, { stage }: Room): void {
    if (!offer || (this.widget && (this.isNear || !offer.isNear))) return
    this.clear()
    this.offer = offer
    this.handle = offer.handle ?? null
    this.isNear = offer.isNear
    stage.pointToRoom(this.pointInRoom, offer.point)
  }

  /** Answers how far off the nearest handle is, in reaches. */
  private aimNear(input: PointerInput, { stage, handles, widgets }: Room, lit: Handle | null): number {
    const reach = NEAR_METRES[input.kind]
    let least = Number.POSITIVE_INFINITY
    // People reach with a controller's nose as often as with its grip.
    for (const point of input.kind === 'controller' ? [input.pinchPoint, input.ray.origin] : [input.pinchPoint]) {
      const misses = missesOf(
        pickNear(handles.all, stage.pointToScene(pointInScene, point), pick),
        reach / stage.scale,
        lit,
      )
      if (misses >= least) continue
      least = misses
      if (misses > 1) continue
      this.handle = pick.handle
      stage.pointToRoom(this.pointInRoom, pick.point)
    }
    if (!this.handle) {
      const { widget, point } = widgetUnder(widgets, input.pinchPoint, reach, hit)
      if (widget) this.takeWidget(widget, point)
    }
    this.isNear = this.handle !== null || this.widget !== null
    return least
  }

  private takeWidget(widget: Widget, point: Readonly<Vec3>): void {
    this.widget = widget
    vec3.copy(this.pointInRoom, point)
  }
}

function missesOf({ handle, miss }: HandlePick, reach: number, lit: Handle | null): number {
  return miss / (handle === lit ? reach * STICKINESS : reach)
}
