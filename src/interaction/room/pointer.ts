import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../../math/types.ts'
import type { Handle } from '../handle.ts'
import type { Reach } from '../tools/tool.ts'
import { ToolPointer } from '../tools/tools.ts'
import { Aim } from './aim.ts'
import { Carry } from './carry.ts'
import { ControlDrag } from './control-drag.ts'
import type { Gesture } from './gesture.ts'
import { LONGEST_GAP_SECONDS, type PointerInput } from './pointer-input.ts'
import { Poke } from './poke.ts'
import type { Room } from './room.ts'
import type { StageGrip } from './stage-drag.ts'
import { ToolGesture } from './tool-gesture.ts'
import { widgetGesture } from './widget-gestures.ts'
import type { Widget } from './widgets.ts'

/** A pinch on nothing that moves the stage no further is a click. */
const CLICK_METRES = 0.015

/** One pointer: idle, hovering, dragging or lost. A press counts only at its start, so one that missed stays a miss. */
export class Pointer {
  readonly input: PointerInput
  readonly aim = new Aim()
  gesture: Gesture | null = null
  private readonly room: Room
  private readonly stageGrip: StageGrip
  private readonly tool: ToolPointer
  private mayUseRay = true
  private readonly poke = new Poke()
  private litHandle: Handle | null = null
  private litWidget: Widget | null = null
  private isPressSpent: boolean
  private lostSeconds = 0
  private needsRestart = false
  private hasJustLetGo = false
  private hasAnswered = false
  /** Where the stage was when it was taken during a question. */
  private stageAtPress: Vec3 | null = null

  constructor(input: PointerInput, room: Room, stageGrip: StageGrip) {
    this.input = input
    this.room = room
    this.stageGrip = stageGrip
    this.tool = new ToolPointer(room.tools)
    this.isPressSpent = this.mustOpenFirst
  }

  /** Whether its press is on something within the hand's reach. */
  get isTouching(): boolean {
    const { aim } = this
    return this.hasAnswered || (this.gesture !== null && aim.isNear && (aim.handle ?? aim.widget ?? aim.offer) !== null)
  }

  step(seconds: number, mayUseRay: boolean): void {
    const { input } = this
    this.mayUseRay = mayUseRay
    this.hasAnswered &&= input.isPressed
    if (this.gesture) this.drag(this.gesture, seconds)
    else if (input.isTracked) this.hover()
    else this.rest()
    if (input.isTracked) this.isPressSpent = input.isPressed
    else this.isPressSpent ||= this.mustOpenFirst
  }

  /** Ends the gesture, if any, and ignores the rest of this press. */
  end(how: 'commit' | 'cancel'): void {
    const { gesture } = this
    this.gesture = null
    this.isPressSpent = true
    gesture?.[how]()
    this.rest()
  }

  /** The room's coordinates have changed under it. */
  recentre(): void {
    this.needsRestart = this.gesture !== null
  }

  /** A gaze pointer is born pressed. A hand that comes into view already closed has pressed nothing. */
  private get mustOpenFirst(): boolean {
    return this.input.kind !== 'gaze'
  }

  private drag(gesture: Gesture, seconds: number): void {
    const { input, room } = this
    this.lostSeconds = input.isTracked ? 0 : this.lostSeconds + seconds
    // The frame in which fingers part is not followed, as the hand is already on its way.
    if (input.isCancelled || !input.isPressed || gesture.isOver || this.lostSeconds > LONGEST_GAP_SECONDS) {
      room.cue(input.isCancelled ? 'cancel' : 'release', input)
      this.end(input.isCancelled ? 'cancel' : 'commit')
      this.hasJustLetGo = true
      const isClick = this.stageAtPress && vec3.distance(this.stageAtPress, room.stage.position) < CLICK_METRES
      if (isClick && room.editor.state.question) room.editor.select(null)
    } else if (!input.isTracked) gesture.wait?.()
    else if (!this.needsRestart) gesture.move(seconds)
    else {
      this.needsRestart = false
      if (gesture.restart) gesture.restart()
      else this.end('cancel')
    }
  }

  private hover(): void {
    const { input, aim, poke, room, tool } = this
    // Fingers that close on a button have poked it on the way, and must not press it a second time.
    if (input.isPressed && poke.isTouching) this.isPressSpent = true
    if (input.kind !== 'hand' || input.isPressed) poke.stop()
    else if (poke.step(room.widgets, input.fingertip)) room.cue('press', input)
    if (input.isPalmToFace || (input.isPressed && this.isPressSpent)) aim.clear()
    else {
      const mayUseRay = this.mayUseRay && !poke.widget
      aim.update(input, room, mayUseRay)
      if (tool.isInUse && !poke.widget) aim.consider(tool.aim(aim.reachOf(input, room, mayUseRay)), room)
    }
    if (!aim.offer) tool.cancel()
    if (input.isPressed && !this.isPressSpent && !input.isPalmToFace) this.press()
    if (this.gesture) this.light(null, null)
    else this.light(aim.handle, poke.widget ?? aim.widget)
    this.hasJustLetGo = false
  }

  private press(): void {
    const { input, aim, room, stageGrip } = this
    const { editor, stage } = room
    this.light(null, null)
    // While one hand has the stage, the other joins it wherever it pinches.
    if (stageGrip.isHeld) aim.handle = aim.widget = aim.offer = null
    this.stageAtPress = null
    if (aim.offer) {
      const carry = new Carry(input, aim.isNear, aim.pointInRoom)
      this.gesture = new ToolGesture(this.tool, aim.offer, carry, stage, () => this.reachInDrag())
    } else if (aim.handle && editor.state.question) {
      this.hasAnswered = aim.isNear
      editor.select(aim.handle.ref)
      room.cue('press', input)
    } else if (aim.handle) {
      const steering = editor.grabs.steer(aim.handle.ref)
      const carry = new Carry(input, aim.isNear, aim.pointInRoom)
      this.gesture = steering && new ControlDrag(steering, aim.handle, carry, editor.grabs, stage)
    } else if (aim.widget) {
      if (aim.widget.action.kind !== 'backdrop')
        this.gesture = widgetGesture(aim.widget, input, aim.isNear, aim.pointInRoom)
    } else if (aim.isClear || stageGrip.isHeld) {
      aim.isNear = true
      if (editor.state.question && !stageGrip.isHeld) this.stageAtPress = [...stage.position]
      this.gesture = stageGrip.take(new Carry(input, true, input.pinchPoint))
    }
    this.lostSeconds = 0
    this.needsRestart = false
    if (this.gesture) room.cue(aim.widget ? 'press' : 'grab', input)
  }

  private reachInDrag(): Reach {
    const { input, room, mayUseRay } = this
    const aim = new Aim()
    aim.update(input, room, mayUseRay)
    aim.widget = null
    return aim.reachOf(input, room, mayUseRay)
  }

  private rest(): void {
    this.tool.cancel()
    this.aim.clear()
    this.poke.stop()
    this.light(null, null)
  }

  private light(handle: Handle | null, widget: Widget | null): void {
    if (handle !== this.litHandle) {
      if (this.litHandle) this.litHandle.hoverCount--
      if (handle) handle.hoverCount++
    }
    if (widget !== this.litWidget) {
      this.litWidget?.show('idle')
      widget?.show('hovered')
    }
    const isNewWidget = widget !== null && widget !== this.litWidget && widget.action.kind !== 'backdrop'
    const isNewHandle = handle !== null && handle !== this.litHandle
    // What was just let go of lights up again, and its tick would cut the release short.
    if ((isNewWidget || isNewHandle) && !this.hasJustLetGo) this.room.cue('hover', this.input)
    this.litHandle = handle
    this.litWidget = widget
  }
}
