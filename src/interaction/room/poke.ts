import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { heightOver, type PadDrag, placeOn, shareAcross, type Widget, WidgetHit, widgetUnder } from './widgets.ts'

const HOVER_METRES = 0.05
/** The tracked tip is the middle of the finger, so the skin touches a little sooner. */
const TOUCH_METRES = 0.006
const LIFT_METRES = 0.018

/** A fingertip on a panel. It must come from the front, and lift well clear before it can press again. */
export class Poke {
  /** What the finger is over or on. */
  widget: Widget | null = null
  private touched: Widget | null = null
  private pad: PadDrag | null = null
  private isPoised = false
  private readonly hit = new WidgetHit()

  /** A touch on a pad does not count, as it is taken back when the fingers go on to pinch. */
  get isTouching(): boolean {
    return this.touched !== null && this.pad === null
  }

  /** Answers whether the finger has just touched something. */
  step(widgets: Iterable<Widget>, fingertip: Readonly<Vec3>): boolean {
    const { widget, distance } = widgetUnder(widgets, fingertip, HOVER_METRES, this.hit)
    const hasTouched = !this.touched && this.isPoised && widget !== null && distance <= TOUCH_METRES
    this.isPoised = widget !== null && (distance > LIFT_METRES || (this.isPoised && distance > TOUCH_METRES))
    if (hasTouched) {
      this.touched = widget
      widget.show('pressed')
      if (widget.action.kind === 'button') widget.action.press()
      else if (widget.action.kind === 'pad') this.pad = widget.action.press(...placeOn(widget, fingertip))
    }
    const { touched } = this
    if (touched && (!widget || heightOver(touched, fingertip) > LIFT_METRES)) this.lift()
    else if (touched?.action.kind === 'slider') touched.action.slide(clamp(shareAcross(touched, fingertip), 0, 1))
    // A finger drifts as it lifts, so a pad follows it only while it touches.
    else if (touched && heightOver(touched, fingertip) <= TOUCH_METRES) this.pad?.move(...placeOn(touched, fingertip))
    this.widget = this.touched ?? (this.isPoised ? widget : null)
    return hasTouched && widget.action.kind !== 'backdrop'
  }

  stop(): void {
    this.pad?.cancel()
    this.pad = null
    this.lift()
    this.isPoised = false
    this.widget = null
  }

  private lift(): void {
    this.pad?.finish()
    this.pad = null
    if (this.touched?.action.kind === 'slider') this.touched.action.finish()
    this.touched?.show('idle')
    this.touched = null
  }
}
