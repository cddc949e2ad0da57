import { currentClipOf } from '../document/queries.ts'
import type { ChannelName } from '../rig/controls.ts'
import type { Editor } from './editor.ts'
import { Grab } from './grab.ts'
import { channelsInHand, warningOf, withCarriers } from './grab-rules.ts'
import { type ControlRef, isSameControl, learn } from './session.ts'
import { Steering } from './steering.ts'

/** The controls that are being held, and what letting go of one does. */
export class Grabs {
  private held: readonly Grab[] = []
  private readonly editor: Editor
  private lapHeard = 0

  constructor(editor: Editor) {
    this.editor = editor
  }

  get all(): readonly Grab[] {
    return this.held
  }

  isHeld(ref: ControlRef): boolean {
    return this.held.some((grab) => isSameControl(grab.ref, ref))
  }

  /** Takes hold of a control, as a hand does unless channels are named. Null if it is held already, or answers a question. */
  begin(ref: ControlRef, channels?: readonly ChannelName[]): Grab | null {
    const { editor } = this
    if (editor.state.question) {
      editor.select(ref)
      return null
    }
    if (editor.state.mode === 'rest') editor.session.setState({ mode: 'pose', tool: 'select' })
    const followed = this.pointFollowedBy(ref)
    if (followed) return this.begin(followed, channels)
    if (this.isHeld(ref)) return null
    editor.select(ref)
    return this.take(ref, channels)
  }

  /** As `begin`, for a hand or a mouse, which the aids help. While handles are being added to the selection, it does that. */
  steer(ref: ControlRef, channels?: readonly ChannelName[]): Steering | null {
    const { editor } = this
    const { isAdding, only } = editor.aids.state
    if (isAdding && !editor.state.question) {
      editor.aids.toggle(ref)
      return null
    }
    const isOnly = only && channelsInHand(editor, ref).includes(only)
    const grab = this.begin(ref, channels ?? (isOnly ? [only] : undefined))
    return grab && new Steering(editor, grab)
  }

  /** Takes hold of a control and leaves the selection alone. */
  take(ref: ControlRef, channels = channelsInHand(this.editor, ref)): Grab | null {
    const { editor } = this
    if (this.isHeld(ref)) return null
    // A key needs a time that stands still.
    if (editor.state.transport === 'playing') editor.transport.stop()
    const control = editor.control(ref)
    if (editor.transport.take && control.position.isFastenedAt(editor.transport.time)) {
      editor.tell(
        'warning',
        'This control is pinned or follows an object, so a take of it would not show. Free it first.',
      )
      return null
    }
    const grab = new Grab(ref, control, channels, editor.evaluatorOf(ref.actor).chainOf(control))
    grab.rides = editor.transport.take?.settings.blend === 'add'
    this.held = [...this.held, grab]
    editor.transport.resume()
    this.keepPerformed()
    return grab
  }

  /** Lets go. In a take, the performance is kept; otherwise the control is keyed, or left moved if autokey is off. */
  release(grab: Grab): void {
    if (grab.isOver) return
    if (this.editor.transport.take) this.cancel(grab)
    else {
      // A value in scene space means what it shows only along with the held controls that it rides on.
      const released = [grab, ...grab.followers].filter(({ isOver }) => !isOver)
      const placed = withCarriers(released, this.held)
      for (const each of placed) each.undoGroup = grab.undoGroup
      for (const each of released) this.forget(each)
      this.editor.place(
        placed.map((each) => each.fields()),
        grab.undoGroup,
      )
    }
    const warning = warningOf(this.editor.evaluatorOf(grab.ref.actor), grab.control)
    if (warning) this.editor.tell('warning', warning)
    learn(this.editor.session, 'grab')
  }

  /** Lets go and puts the control back. What was performed into a take is kept, as it cannot be performed again. */
  cancel(grab: Grab): void {
    if (grab.isOver) return
    const { transport, session } = this.editor
    const { take } = transport
    for (const follower of grab.followers) this.cancel(follower)
    const hasPerformed = take?.finishSpan(grab)
    this.forget(grab)
    // Time that ran only because a lost hand was waited for is given back.
    if (take && hasPerformed && take.spans.size === 0 && transport.state.takeClock === 'grab') {
      transport.time = take.lastSample.time
      take.lap = take.lastSample.lap
    }
    this.keepPerformed()
    if (hasPerformed) learn(session, 'record')
  }

  /** Adds this frame to the take in progress. */
  sample(): void {
    const { take, time, state } = this.editor.transport
    if (!take || state.count > 0) return
    for (const grab of this.held) take.sample(grab, this.editor.control(grab.ref), time)
    if (take.hasFinished || take.lap !== this.lapHeard) this.keepPerformed()
  }

  releaseAll(): void {
    for (const grab of this.held) grab.isPinched = false
    for (const grab of this.held) this.release(grab)
  }

  /** Ends every grab and keeps nothing, for when what they held is gone. */
  dropAll(): void {
    for (const grab of this.held) {
      this.editor.transport.take?.spans.delete(grab)
      this.forget(grab)
    }
  }

  /** Adds what has been finished to the document, and leaves the right laps heard. */
  private keepPerformed(): void {
    const { editor } = this
    const { take } = editor.transport
    if (!take) return
    const finished = take.collect()
    if (finished.length > 0) editor.run(finished)
    this.lapHeard = take.lap
    const riding = this.held.flatMap(({ rides, ref }) => (rides ? [ref] : []))
    const choices = take.laps.commandsToHear(currentClipOf(editor.state.document), take.lap, riding)
    if (choices.length > 0) editor.run(choices)
  }

  /** A control that lies on a dedicated point is moved by moving the point. */
  private pointFollowedBy({ actor, control }: ControlRef): ControlRef | null {
    const { editor } = this
    const object = editor.evaluatorOf(actor).actor.follows.find((follow) => follow.control === control)?.object
    return object && editor.evaluatorOf(object.actor).actor.prop?.shape === 'point'
      ? { actor: object.actor, control: 'root' }
      : null
  }

  private forget(grab: Grab): void {
    grab.isOver = true
    this.held = this.held.filter((other) => other !== grab)
  }
}
