import type { Editor } from '../../editor/editor.ts'
import { copyOfValues, type Grab } from '../../editor/grab.ts'
import type { ChannelName } from '../../rig/controls.ts'
import { LONGEST_GAP_SECONDS } from '../room/pointer-input.ts'

/** The grabs of one capture. Each begins when there is first something to drive it, so a hand may come late. */
export class CapturedControls {
  private readonly editor: Editor
  private readonly actor: string
  private readonly held = new Map<string, { grab: Grab; lostSeconds: number; isDriven: boolean }>()
  private readonly refused = new Set<string>()
  private readonly undoGroup = {}

  constructor(editor: Editor, actor: string) {
    this.editor = editor
    this.actor = actor
  }

  /** The grab to write this frame's values into. Null if the control cannot be taken. */
  drive(control: string, channels: readonly ChannelName[]): Grab | null {
    const entry = this.held.get(control) ?? this.take(control, channels)
    if (entry) entry.isDriven = true
    return entry?.grab ?? null
  }

  /** What was not driven holds still. In a take that is a gap, and a long one ends the control's span. */
  endFrame(seconds: number): void {
    for (const [control, entry] of this.held) {
      entry.grab.isTracked = entry.isDriven
      entry.lostSeconds = entry.isDriven ? 0 : entry.lostSeconds + seconds
      entry.isDriven = false
      if (entry.lostSeconds <= LONGEST_GAP_SECONDS || !this.editor.transport.take) continue
      this.editor.grabs.cancel(entry.grab)
      this.held.delete(control)
    }
  }

  /** Moving the playhead lets go of every grab, which keys it. Nobody asked for those keys. */
  forgetReleased(): void {
    for (const [control, { grab }] of this.held) {
      if (!grab.isOver) continue
      this.held.delete(control)
      this.editor.state.project.rerunInGroup([], this.undoGroup)
    }
  }

  /** What was performed into a take is kept. Otherwise the character goes back to what it was doing. */
  letGo(): void {
    this.forgetReleased()
    for (const { grab } of this.held.values()) this.editor.grabs.cancel(grab)
    this.held.clear()
  }

  /** As one step, and from the hips outward, as each is measured against what it rides on. */
  key(): void {
    const { listed } = this.editor.evaluatorOf(this.actor).controls
    const placements = listed.flatMap(({ name }) => this.held.get(name)?.grab.fields() ?? [])
    this.letGo()
    const { time } = this.editor.transport
    this.editor.run(placements.map((fields) => ({ do: 'key', ...fields, time, tween: this.editor.state.tween })))
  }

  private take(control: string, channels: readonly ChannelName[]) {
    if (this.refused.has(control)) return null
    const grab = this.editor.grabs.take({ actor: this.actor, control }, channels)
    if (!grab) {
      this.refused.add(control)
      return null
    }
    grab.raw = copyOfValues(grab.shown)
    grab.undoGroup = this.undoGroup
    grab.isPinched = false
    const entry = { grab, lostSeconds: 0, isDriven: false }
    this.held.set(control, entry)
    return entry
  }
}
