import { invalidate } from '@react-three/fiber'
import { vec3 } from 'gl-matrix'
import { type Camera, Vector3 } from 'three'
import type { Ray } from '../../interaction/ray.ts'
import { meetPlane } from '../../interaction/ray.ts'
import type { Reach } from '../../interaction/tools/tool.ts'
import { ToolPointer, type Tools } from '../../interaction/tools/tools.ts'
import { newQuat, newVec3, Z_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { radiansPerPixel } from '../../viewport/view-camera.ts'
import type { Aim, Target } from './aim.ts'

const REACH_PIXELS = 16

/** The mouse's use of the rigging tools. What it takes is carried across the view, or across a flat puppet. */
export class MouseTool {
  private readonly tools: Tools
  private readonly pointer: ToolPointer
  private readonly aim: Aim
  private readonly canvas: HTMLCanvasElement
  private readonly camera: Camera
  private pressed: { normal: Readonly<Vec3>; from: Vec3 } | null = null

  constructor(tools: Tools, aim: Aim, canvas: HTMLCanvasElement, camera: Camera) {
    this.tools = tools
    this.pointer = new ToolPointer(tools)
    this.aim = aim
    this.canvas = canvas
    this.camera = camera
  }

  /** What is under the mouse, where a tool's offer comes before all else. */
  aimAt(ray: Ray): Target | 'tool' {
    const target = this.aim.at(ray)
    if (!this.pointer.isInUse) return target
    const offer = this.pointer.aim(this.reachOf(ray, target))
    invalidate()
    if (!offer) return target
    if (offer.handle) return 'tool'
    this.aim.clear()
    this.canvas.style.cursor = offer.draw ? 'crosshair' : offer.drag ? 'grab' : 'pointer'
    return 'tool'
  }

  /** Whether the tool takes the drag. If not, the camera has it. */
  press(ray: Ray): boolean {
    const { offer } = this.pointer
    if (!offer?.drag) return false
    const normal = this.tools.isOnFlat ? Z_AXIS : this.camera.getWorldDirection(new Vector3()).toArray()
    this.pressed = { normal, from: meetPlane([...offer.point], ray, offer.point, normal) }
    if (!offer.click) this.moveTo(ray)
    return true
  }

  moveTo(ray: Ray): void {
    const { pointer, pressed } = this
    const { offer } = pointer
    invalidate()
    if (!pressed) pointer.cancel()
    if (!offer || !pressed) return
    const to = meetPlane([...pressed.from], ray, offer.point, pressed.normal)
    const point = vec3.add(newVec3(), offer.point, vec3.subtract(to, to, pressed.from)) as Vec3
    pointer.move(point, newQuat(), this.reachOf(ray, this.aim.at(ray)))
  }

  release(): void {
    this.pointer.commit()
  }

  cancel(): void {
    this.pressed = null
    this.pointer.cancel()
  }

  private reachOf(ray: Ray, target: Target): Reach {
    const radians = REACH_PIXELS * radiansPerPixel(this.camera, this.canvas.clientHeight)
    const isOverGizmo = target === 'gizmo'
    return { ray, point: null, metres: 0, radians, isOverGizmo, handle: isOverGizmo ? null : (target?.handle ?? null) }
  }
}
