import { type Camera, Vector3 } from 'three'
import type { Handle } from '../../interaction/handle.ts'
import type { Handles } from '../../interaction/handles.ts'
import type { Vec3 } from '../../math/types.ts'
import { metresPerPixel } from '../../viewport/view-camera.ts'
import { desk } from '../desk.ts'
import type { ScreenPin, Viewport } from './pins.ts'

const GIZMO_PIXELS = 96
const KNOB_PIXELS = 14
const HALF_BADGE_HEIGHT_PIXELS = 18
const GAP_PIXELS = 12
/** A head's joint is at the base of the skull, so this reaches the knob over its crown. */
const HEAD_SHARE_OF_HEIGHT = 0.17

const point = new Vector3()
const centre = new Vector3()

/** Level with a chain's ring and on its outer side, beyond the ring, the head, the gizmo and every knob. Null in FK. */
export function besideLimb(
  angle: Handle,
  handles: Handles,
  camera: Camera,
  { width, height }: Viewport,
): ScreenPin | null {
  const { ring, ref, control } = angle
  const actor = handles.actors.find(({ evaluator }) => evaluator.actor.name === ref.actor)
  if (!ring || !actor || actor.evaluator.chainOf(control)?.solveMode === 'fk') return null
  const onScreen = (out: Vector3, inScene: Readonly<Vec3>): Vector3 => {
    out.fromArray(inScene).project(camera)
    return out.set((out.x * width) / 2, (out.y * height) / 2, 1 / metresPerPixel(camera, height, inScene))
  }
  onScreen(centre, ring.centre)
  const side = centre.x < onScreen(point, actor.evaluator.control('root').position.value).x ? -1 : 1
  let pixels = ring.radius * centre.z
  for (const handle of handles.all) {
    if (!handle.isShown || (handle.ref.actor !== ref.actor && !handle.isSelected)) continue
    const hasGizmo = handle.isSelected && handle.kind !== 'angle' && desk.getState().tool !== 'select'
    onScreen(point, hasGizmo || handle.kind === 'head' ? handle.control.position.value : handle.position)
    const headPixels = handle.kind === 'head' ? HEAD_SHARE_OF_HEIGHT * actor.heightMetres * point.z : 0
    const radius = Math.max(hasGizmo ? GIZMO_PIXELS : KNOB_PIXELS, headPixels)
    const rise = Math.max(Math.abs(point.y - centre.y) - HALF_BADGE_HEIGHT_PIXELS, 0)
    if (rise < radius) pixels = Math.max(pixels, side * (point.x - centre.x) + Math.sqrt(radius ** 2 - rise ** 2))
  }
  return { pointInScene: ring.centre, side: [side, 0], gapPixels: pixels + GAP_PIXELS }
}
