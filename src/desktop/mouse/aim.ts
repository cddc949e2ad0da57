import { invalidate } from '@react-three/fiber'
import { vec3 } from 'gl-matrix'
import { type Camera, Raycaster, Vector2 } from 'three'
import type { Handle } from '../../interaction/handle.ts'
import type { Handles } from '../../interaction/handles.ts'
import { HandlePick, pickAlongRay } from '../../interaction/picking.ts'
import type { Ray } from '../../interaction/ray.ts'
import type { Vec3 } from '../../math/types.ts'
import { radiansPerPixel } from '../../viewport/view-camera.ts'
import { desk } from '../desk.ts'
import type { Gizmo } from './gizmo.ts'

const KNOB_PIXELS = 11
const REACH_PIXELS = 18
const LEAST_REACH_RADIANS = 0.018

export type Target = 'gizmo' | { handle: Handle; point: Vec3 } | null

const raycaster = new Raycaster()
const pointInClip = new Vector2()
const pick = new HandlePick()

/** What the mouse is over. That alone lights up. */
export class Aim {
  private readonly canvas: HTMLCanvasElement
  private readonly camera: Camera
  private readonly handles: Handles
  private readonly gizmo: Gizmo
  private wasOnGizmo = false

  constructor(canvas: HTMLCanvasElement, camera: Camera, handles: Handles, gizmo: Gizmo) {
    this.canvas = canvas
    this.camera = camera
    this.handles = handles
    this.gizmo = gizmo
  }

  rayOf({ clientX, clientY }: MouseEvent): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect()
    pointInClip.set(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2)
    raycaster.setFromCamera(pointInClip, this.camera)
    return { origin: raycaster.ray.origin.toArray(), direction: raycaster.ray.direction.toArray() }
  }

  /** A knob right under the mouse comes first, then the gizmo, then a ring or a near miss. */
  at(ray: Ray): Target {
    const pixelRadians = radiansPerPixel(this.camera, this.canvas.clientHeight)
    this.handles.update()
    this.gizmo.follow(this.canvas.clientHeight)
    const { handle, point, miss } = pickAlongRay(this.handles.all, ray, pick)
    const isOnKnob = handle !== null && vec3.exactEquals(point, handle.position) && miss < KNOB_PIXELS * pixelRadians
    const isOnGizmo = this.gizmo.hover(isOnKnob ? null : ray)
    const isInReach = miss < Math.max(REACH_PIXELS * pixelRadians, LEAST_REACH_RADIANS)
    const hovered = isInReach && !isOnGizmo ? handle : null
    this.light(hovered, isOnGizmo)
    return isOnGizmo ? 'gizmo' : hovered && { handle: hovered, point: [...point] }
  }

  clear(): void {
    this.light(null, this.gizmo.hover(null))
  }

  private light(handle: Handle | null, isOnGizmo: boolean): void {
    const before = desk.getState().hovered
    if (handle !== before || isOnGizmo || this.wasOnGizmo) invalidate()
    this.wasOnGizmo = isOnGizmo
    this.canvas.style.cursor = handle || isOnGizmo ? 'grab' : ''
    if (handle === before) return
    if (before) before.hoverCount--
    if (handle) handle.hoverCount++
    desk.setState({ hovered: handle })
  }
}
