import { invalidate } from '@react-three/fiber'
import { type Camera, Vector3 } from 'three'
import type { Editor } from '../../editor/editor.ts'
import { propUnder } from '../../interaction/prop-under.ts'
import type { Ray } from '../../interaction/ray.ts'
import type { View } from '../../viewport/view.ts'
import { Aim, type Target } from './aim.ts'
import { type Drag, dragHandle } from './drags.ts'
import type { Gizmo } from './gizmo.ts'
import { MouseTool } from './mouse-tool.ts'

/** A press that moves no further is a click. */
const CLICK_PIXELS = 3

interface Press {
  event: PointerEvent
  ray: Ray
  target: Target | 'tool'
  hasMoved: boolean
  drag: Drag | null
}

/** The mouse in the viewport: idle, hovering, pressed or dragging. A press on nothing is left to the camera. */
export class MousePointer {
  private readonly editor: Editor
  private readonly canvas: HTMLCanvasElement
  private readonly camera: Camera
  private readonly gizmo: Gizmo
  private readonly aim: Aim
  private readonly tool: MouseTool
  private readonly listening = new AbortController()
  private press: Press | null = null

  constructor({ editor, handles, tools }: View, canvas: HTMLCanvasElement, camera: Camera, gizmo: Gizmo) {
    this.editor = editor
    this.canvas = canvas
    this.camera = camera
    this.gizmo = gizmo
    this.aim = new Aim(canvas, camera, handles, gizmo)
    this.tool = new MouseTool(tools, this.aim, canvas, camera)
    const { signal } = this.listening
    canvas.addEventListener('pointerdown', (event) => this.onDown(event), { signal })
    canvas.addEventListener('pointerleave', () => this.press || this.endPress(), { signal })
    window.addEventListener('pointermove', (event) => this.onMove(event), { signal })
    window.addEventListener('pointerup', (event) => this.onUp(event), { signal })
    window.addEventListener('pointercancel', () => this.cancel(), { signal })
    window.addEventListener('blur', () => this.cancel(), { signal })
    window.addEventListener('keydown', (event) => this.onKeyDown(event), { signal, capture: true })
    signal.addEventListener(
      'abort',
      editor.onFrame(() => this.press?.drag?.steering.grab.isOver && this.cancel()),
    )
  }

  dispose(): void {
    this.listening.abort()
    this.cancel()
  }

  private onDown(event: PointerEvent): void {
    if (this.press?.target) event.stopPropagation()
    if (event.button !== 0 || !event.isPrimary || this.press) return
    const ray = this.aim.rayOf(event)
    const target = this.tool.aimAt(ray)
    this.press = { event, ray, target, hasMoved: false, drag: null }
    if (target === 'tool') {
      if (!this.tool.press(ray)) return
      event.stopPropagation()
      this.canvas.setPointerCapture(event.pointerId)
      return
    }
    if (!target) return
    // The camera listens further up, and so never hears of this press.
    event.stopPropagation()
    if (target !== 'gizmo' && this.editor.state.question) {
      this.press = null
      this.editor.select(target.handle.ref)
      this.aim.clear()
      return
    }
    this.canvas.setPointerCapture(event.pointerId)
    if (event.shiftKey || this.editor.aids.state.isAdding) return
    if (target !== 'gizmo') this.editor.select(target.handle.ref)
    // In a take, holding still is part of the performance.
    if (this.editor.transport.take) this.beginDrag(this.press)
  }

  private onMove(event: PointerEvent): void {
    const { press, aim } = this
    if (!press) {
      if (event.target === this.canvas && event.buttons === 0) this.tool.aimAt(aim.rayOf(event))
      return
    }
    if (event.pointerId !== press.event.pointerId) return
    press.hasMoved ||= Math.hypot(event.x - press.event.x, event.y - press.event.y) > CLICK_PIXELS
    if (press.hasMoved && press.target === 'tool') this.tool.moveTo(aim.rayOf(event))
    if (press.hasMoved && !press.drag && !this.editor.aids.state.isAdding) this.beginDrag(press)
    if (!press.drag || press.drag.steering.grab.isOver) return
    press.drag.moveTo(aim.rayOf(event))
    press.drag.steering.apply({
      ...(event.shiftKey && { isPrecise: true }),
      ...((event.ctrlKey || event.metaKey) && { isSnapping: true }),
    })
  }

  private onUp(event: PointerEvent): void {
    const { press, editor } = this
    if (event.pointerId !== press?.event.pointerId) return
    if (press.target === 'tool') this.tool.release()
    else if (press.drag) editor.grabs.release(press.drag.steering.grab)
    else if (!press.hasMoved) this.click(press.target, press.ray, press.event.shiftKey || editor.aids.state.isAdding)
    this.endPress()
  }

  private click(target: Target, ray: Ray, isAdding: boolean): void {
    const { aids } = this.editor
    if (target === 'gizmo') return
    const ref = target?.handle.ref ?? (this.editor.state.mode === 'pose' ? propUnder(this.editor, ray) : null)
    if (!isAdding) aids.selectAll(ref ? [ref] : [])
    else if (ref) aids.toggle(ref)
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.press?.target) return
    event.stopPropagation()
    this.cancel()
  }

  private beginDrag(press: Press): void {
    const { target, ray } = press
    if (!target || target === 'tool') return
    const viewDirection = this.camera.getWorldDirection(new Vector3()).toArray()
    press.drag =
      target === 'gizmo'
        ? this.gizmo.drag(ray)
        : dragHandle(this.editor.grabs, target.handle, ray, target.point, viewDirection)
    this.canvas.style.cursor = 'grabbing'
    invalidate()
  }

  private cancel(): void {
    if (this.press?.drag) this.editor.grabs.cancel(this.press.drag.steering.grab)
    this.endPress()
  }

  private endPress(): void {
    this.press = null
    this.tool.cancel()
    this.gizmo.endDrag()
    this.aim.clear()
    invalidate()
  }
}
