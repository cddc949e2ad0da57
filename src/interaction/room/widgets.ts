// The parts of panels that can be pointed at or poked, as rectangles in the room.

import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Ray } from '../ray.ts'

/** One press on a surface that is worked both across and down. */
export interface PadDrag {
  move(x: number, y: number): void
  finish(): void
  cancel(): void
}

export type WidgetAction =
  | { kind: 'button'; press(): void }
  /** `share` runs from 0 at the left edge to 1 at the right. */
  | { kind: 'slider'; slide(share: number): void; finish(): void }
  /** `x` and `y` are shares of its width and height, from its top left. A drag may go beyond its edges. */
  | { kind: 'pad'; press(x: number, y: number): PadDrag | null }
  | { kind: 'grip'; positionInRoom: Vec3; moved(): void }
  /** It does nothing, but keeps a near miss from reaching what lies behind. */
  | { kind: 'backdrop' }

export interface Widget {
  id: string
  action: WidgetAction
  isShown: boolean
  readonly centre: Vec3
  /** From the centre to the middle of the right edge, and to the middle of the top edge. */
  readonly toRight: Vec3
  readonly toTop: Vec3
  /** Of unit length, toward the viewer. */
  readonly normal: Vec3
  /** Says how a pointer now bears on it. */
  show(state: 'idle' | 'hovered' | 'pressed'): void
}

export class WidgetHit {
  widget: Widget | null = null
  /** On the widget's plane. */
  readonly point = newVec3()
  /** Along the ray, or in front of the plane. */
  distance = Number.POSITIVE_INFINITY
}

/** Widgets of one panel lie in one plane, to within this. */
const SAME_PLANE_METRES = 0.003

const offset = newVec3()
const onPlane = newVec3()

export function widgetAlongRay(widgets: Iterable<Widget>, ray: Ray, out: WidgetHit): WidgetHit {
  clear(out)
  for (const widget of widgets) {
    const facing = -vec3.dot(ray.direction, widget.normal)
    const distance = heightOver(widget, ray.origin) / facing
    if (!widget.isShown || facing <= 0 || distance < 0) continue
    consider(out, widget, vec3.scaleAndAdd(onPlane, ray.origin, ray.direction, distance) as Vec3, distance)
  }
  return out
}

/** The widget straight under a point that is within `reach` of it, on either side. */
export function widgetUnder(
  widgets: Iterable<Widget>,
  point: Readonly<Vec3>,
  reach: number,
  out: WidgetHit,
): WidgetHit {
  clear(out)
  for (const widget of widgets) {
    const height = heightOver(widget, point)
    if (!widget.isShown || Math.abs(height) > reach) continue
    consider(out, widget, vec3.scaleAndAdd(onPlane, point, widget.normal, -height) as Vec3, height)
  }
  return out
}

export function heightOver({ centre, normal }: Widget, point: Readonly<Vec3>): number {
  return vec3.dot(vec3.subtract(offset, point, centre), normal)
}

/** From 0 at the left edge to 1 at the right, and beyond. */
export function shareAcross(widget: Widget, point: Readonly<Vec3>): number {
  return (along(widget, widget.toRight, point) + 1) / 2
}

export function placeOn(widget: Widget, point: Readonly<Vec3>): [x: number, y: number] {
  return [shareAcross(widget, point), (1 - along(widget, widget.toTop, point)) / 2]
}

function along({ centre }: Widget, toEdge: Readonly<Vec3>, point: Readonly<Vec3>): number {
  return vec3.dot(vec3.subtract(offset, point, centre), toEdge) / vec3.squaredLength(toEdge)
}

function clear(hit: WidgetHit): void {
  hit.widget = null
  hit.distance = Number.POSITIVE_INFINITY
}

function consider(hit: WidgetHit, widget: Widget, point: Readonly<Vec3>, distance: number): void {
  const isInside =
    Math.abs(along(widget, widget.toRight, point)) <= 1 && Math.abs(along(widget, widget.toTop, point)) <= 1
  const isOnSamePanel = Math.abs(distance - hit.distance) < SAME_PLANE_METRES
  const isBetter = isOnSamePanel ? widget.action.kind !== 'backdrop' : Math.abs(distance) < Math.abs(hit.distance)
  if (!isInside || !isBetter) return
  hit.widget = widget
  hit.distance = distance
  vec3.copy(hit.point, point)
}
