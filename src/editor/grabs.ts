import { currentClipOf } from '../document/queries.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import type { ChannelName, Control, ControlRole } from '../rig/controls.ts'
import type { Editor } from './editor.ts'
import { Grab } from './grab.ts'
import { type ControlRef, isSameControl, learn } from './session.ts'
import { Steering } from './steering.ts'

export const AGAINST_CONSTRAINT = 'The goal lies against the bend constraint, so the chain bends away from it.'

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
    const isOnly = only && this.channelsInHand(ref).includes(only)
    const grab = this.begin(ref, channels ?? (isOnly ? [only] : undefined))
    return grab && new Steering(editor, grab)
  }

  channelsInHand(ref: ControlRef): readonly ChannelName[] {
    const control = this.editor.control(ref)
    const { transport, aids } = this.editor
    const rides = transport.take?.settings.blend === 'add'
    // A flat arm swings its hand half round the plane, which no wrist that holds it can follow.
    const isFlatArm = control.chain?.type === 'arm' && this.editor.evaluatorOf(ref.actor).actor.rig.isFlat
    const trails =
      isFlatArm && control.role === 'target' && !control.rotation.isDriven && aids.state.only !== 'rotation'
    return trails || (rides && followsForearm(control)) ? ['position'] : channelsInHand(control)
  }

  /** Takes hold of a control and leaves the selection alone. */
  take(ref: ControlRef, channels = this.channelsInHand(ref)): Grab | null {
    const { editor } = this
    if (this.isHeld(ref)) return null
    // A key needs a time that stands still.
    if (editor.state.transport === 'playing') editor.transport.stop()
    const control = editor.control(ref)
    if (editor.transport.take && control.position.fastenings.some((each) => each.holdsAt(editor.transport.time))) {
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
      const placed = this.held.filter((other) => released.some((each) => each === other || carries(other, each)))
      placed.sort((a, b) => depthOf(a) - depthOf(b) || (a.control.node ?? 0) - (b.control.node ?? 0))
      for (const each of placed) each.undoGroup = grab.undoGroup
      for (const each of released) this.forget(each)
      this.editor.place(
        placed.map((each) => each.fields()),
        grab.undoGroup,
      )
    }
    const chain = this.editor.evaluatorOf(grab.ref.actor).chainOf(grab.control)
    if (grab.control.role === 'goal' && chain?.swivel.isAgainstConstraint)
      this.editor.tell('warning', AGAINST_CONSTRAINT)
    const { rest } = this.editor.evaluatorOf(grab.ref.actor)
    if (grab.control.role === 'joint' && rest.constraints.some(({ node }) => node === grab.control.node))
      this.editor.tell('warning', 'A VRM constraint turns this joint, so a turn of your own does not show.')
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

/** A joint is only turned, or an unsteady hand would pull it out of its socket. */
function channelsInHand({ role, chain, channels }: Control): readonly ChannelName[] {
  if (role === 'joint' || role === 'head') return ['rotation']
  return role === 'target' && chain?.endFollows ? ['position'] : channels
}

/** Such a hand has no turn of its own that another could be added to. */
function followsForearm({ role, chain, position, rotation }: LiveControl): boolean {
  return role === 'target' && chain?.type !== 'leg' && position.isDriven && !rotation.isDriven
}

const ROLE_DEPTHS: Partial<Record<ControlRole, number>> = { root: 0, hips: 1, chest: 2, joint: 3, target: 4 }
const depthOf = ({ control }: Grab): number => ROLE_DEPTHS[control.role] ?? 5

function carries(carrier: Grab, grab: Grab): boolean {
  const { chain } = carrier.control
  const isOnSamePath = carrier.ref.actor === grab.ref.actor && (chain === null || chain === grab.control.chain)
  return isOnSamePath && depthOf(carrier) < depthOf(grab)
}
