import { quat, vec3 } from 'gl-matrix'
import { ControlMirror } from '../evaluate/mirror-controls.ts'
import { addOffset } from '../evaluate/sources.ts'
import { copyNumbers, newQuat, turnBetween } from '../math/geometry.ts'
import { AidedValues, copyValues } from './aided-values.ts'
import type { AidsState } from './aids.ts'
import type { Editor } from './editor.ts'
import { copyOfValues, type Grab, type HeldValues, TRACKS } from './grab.ts'
import { channelsInHand } from './grab-rules.ts'

/** Keys that switch an aid on for as long as they are down. */
export type Modifiers = Partial<Pick<AidsState, 'isPrecise' | 'isSnapping'>>

const turn = newQuat()

/** A grab as a hand or a mouse steers it: through the aids, and with the rest of the selection and its twins in tow. */
export class Steering {
  readonly grab: Grab
  /** What the device asks for. It writes here, and then calls `apply`. */
  readonly asked: HeldValues
  /** The same before it was steadied, from a device that has a tremor. */
  readonly askedRaw: HeldValues
  private readonly editor: Editor
  private readonly aided: [steady: AidedValues, raw: AidedValues]
  private readonly companions: Grab[] = []
  private readonly twins: { of: Grab; twin: Grab; mirror: ControlMirror }[] = []

  constructor(editor: Editor, grab: Grab) {
    const { aids, grabs } = editor
    this.editor = editor
    this.grab = grab
    this.asked = copyOfValues(grab.start)
    this.askedRaw = copyOfValues(grab.start)
    this.aided = [new AidedValues(grab.start), new AidedValues(grab.start)]
    // A twin that is selected too is mirrored, so twins are taken as soon as can be.
    this.takeTwinOf(grab)
    for (const ref of aids.isInGroup(grab.ref) ? aids.selected : []) {
      const channels = channelsInHand(editor, ref).filter((channel) => grab.channels.includes(channel))
      const companion = channels.length > 0 && grabs.take(ref, channels)
      if (!companion) continue
      this.companions.push(companion)
      this.takeTwinOf(companion)
    }
    grab.followers = [...this.companions, ...this.twins.map(({ twin }) => twin)]
  }

  get aids(): AidsState {
    return this.editor.aids.state
  }

  /** From now on, a take keeps `askedRaw` as well. */
  keepRaw(): void {
    for (const each of [this.grab, ...this.grab.followers]) each.raw = copyOfValues(each.shown)
  }

  setTracked(isTracked: boolean): void {
    this.grab.isTracked = isTracked
    for (const follower of this.grab.followers) follower.isTracked = isTracked
  }

  /** For a device that was lost, and goes on from `asked`. */
  restart(): void {
    copyValues(this.askedRaw, this.asked)
    this.aided[1].restartAt(this.asked)
  }

  apply(modifiers?: Modifiers): void {
    const { grab } = this
    const aids = modifiers ? { ...this.aids, ...modifiers } : this.aids
    this.aided[0].write(grab.shown, this.asked, aids)
    if (grab.raw) this.aided[1].write(grab.raw, this.askedRaw, aids)
    this.tow()
  }

  /** Brings the followers after the grab's own values. */
  tow(): void {
    for (const track of TRACKS) {
      const lead = this.grab[track]
      if (!lead) continue
      for (const each of this.companions) moveAlike(each[track] ?? each.shown, each.start, lead, this.grab.start)
      for (const { of, twin, mirror } of this.twins) {
        if (twin.isOver) continue
        const [from, to] = [this.editor.control(of.ref), this.editor.control(twin.ref)]
        for (const channel of twin.channels) {
          const value = (twin[track] ?? twin.shown)[channel]
          const stored = mirror.mirrored(from.name, channel, of.stored(from, channel, of[track] ?? of.shown), of.rides)
          copyNumbers(value, of.rides ? twin.start[channel] : stored)
          // A take that adds mirrors the movement, and leaves each side what it had.
          if (of.rides) {
            to[channel].space.fromScene(channel, value)
            addOffset(value, stored, 1)
          }
          to[channel].space.toScene(channel, value)
        }
      }
    }
  }

  private takeTwinOf(grab: Grab): void {
    const { editor } = this
    if (!this.aids.isSymmetric) return
    const { actor } = editor.evaluatorOf(grab.ref.actor)
    const mirror = ControlMirror.of(actor, editor.state.project.assets.modelOf(actor))
    const twin = editor.grabs.take({ actor: actor.name, control: mirror.twinOf(grab.control.name) }, grab.channels)
    if (twin) this.twins.push({ of: grab, twin, mirror })
  }
}

/** Each turns about its own centre, as a turn about a far one would magnify the hand's tremor. */
function moveAlike(
  out: HeldValues,
  start: Readonly<HeldValues>,
  lead: HeldValues,
  leadStart: Readonly<HeldValues>,
): void {
  vec3.add(out.position, vec3.subtract(out.position, lead.position, leadStart.position), start.position)
  quat.multiply(out.rotation, turnBetween(turn, leadStart.rotation, lead.rotation), start.rotation)
  out.value[0] = start.value[0] + lead.value[0] - leadStart.value[0]
}
