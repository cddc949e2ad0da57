import { vec3 } from 'gl-matrix'
import { directionBetween, newVec3 } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { meetPlane } from '../ray.ts'
import { Carry } from './carry.ts'
import type { Gesture } from './gesture.ts'
import type { PointerInput } from './pointer-input.ts'
import { placeOn, shareAcross, type Widget } from './widgets.ts'

/** A press wanders as the fingers close. Only a pointer that has gone this far beyond a button's edge has left it. */
const BUTTON_SLACK_METRES = 0.03

/** What a pinch or a trigger does to a widget. */
export function widgetGesture(widget: Widget, input: PointerInput, isNear: boolean, point: Readonly<Vec3>): Gesture {
  const carry = new Carry(input, isNear, point)
  const start: Vec3 = [...carry.rawPoint]
  const grabbedAt = widget.action.kind === 'grip' ? ([...widget.action.positionInRoom] as Vec3) : start
  const onPlane: Vec3 = [...point]
  const aim = { origin: input.ray.origin, direction: newVec3() }
  const moveGrip = (action: Extract<Widget['action'], { kind: 'grip' }>, to: Readonly<Vec3>): void => {
    vec3.add(action.positionInRoom, grabbedAt, vec3.subtract(action.positionInRoom, to, start))
    action.moved()
  }
  const pad = widget.action.kind === 'pad' ? widget.action.press(...placeOn(widget, point)) : null
  let isLost = false
  const isStillOnIt = (): boolean =>
    !isLost &&
    vec3.distance(onPlane, widget.centre) < Math.hypot(...widget.toRight, ...widget.toTop) + BUTTON_SLACK_METRES
  const end = (isCommitted: boolean): void => {
    const { action } = widget
    widget.show('idle')
    if (pad) pad[isCommitted ? 'finish' : 'cancel']()
    else if (action.kind === 'slider') action.finish()
    else if (action.kind === 'grip' && !isCommitted) moveGrip(action, start)
    else if (action.kind === 'button' && isCommitted && widget.isShown && isStillOnIt()) action.press()
  }
  widget.show('pressed')
  return {
    isOver: false,
    move(seconds) {
      const { action } = widget
      isLost = false
      carry.follow(seconds)
      directionBetween(aim.direction, aim.origin, carry.steady.position)
      if (isNear) vec3.copy(onPlane, carry.steady.position)
      else meetPlane(onPlane, aim, widget.centre, widget.normal)
      if (pad) pad.move(...placeOn(widget, onPlane))
      else if (action.kind === 'slider') action.slide(clamp(shareAcross(widget, onPlane), 0, 1))
      else if (action.kind === 'grip') moveGrip(action, carry.steady.position)
    },
    wait() {
      isLost = true
    },
    commit: () => end(true),
    cancel: () => end(false),
  }
}
