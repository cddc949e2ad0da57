import { createStore } from 'zustand/vanilla'
import { copyOf, firstTimeOf } from '../commands/key-copies.ts'
import type { Command } from '../commands/run.ts'
import { itemAt } from '../curves/keys.ts'
import type { Part, ProjectDocument } from '../document/document.ts'
import { inOrder, markedControlsOf, markedTimesOf, marksOf } from '../document/marks.ts'
import { currentClipOf } from '../document/queries.ts'
import type { ChannelName } from '../rig/controls.ts'
import type { ClipRange } from './clip-time.ts'
import type { Editor } from './editor.ts'
import { type ControlRef, hasLeftClip, isSameControl } from './session.ts'

export interface PickedKeys extends ControlRef {
  /** At least one, in order. */
  times: number[]
}

/** A command on the picked keys, and where it leaves them. */
export interface KeyEdit {
  commands: Command[]
  timeOf?(time: number): number
}

export interface SheetState {
  picked: PickedKeys[]
  copy: Part[] | null
  /** What is open: on a board of its own in the headset, and in a taller timeline on the desktop. */
  view: 'sheet' | 'curves' | null
  isAdding: boolean
  isScaling: boolean
  snaps: boolean
  /** While it is dragged out. */
  box: { from: number; to: number; refs: ControlRef[] } | null
  /** What is in view is held still during a drag, or the keys would run away from the pointer. */
  held: { seconds: number; values?: { low: number; high: number } } | null
  /** The track that the curve editor shows, if the selected control has it. */
  curve: { channel: ChannelName; layerName: string } | null
  axis: number
  showsAllAxes: boolean
}

/** The keys that are picked in the dope sheet and the curve editor, and what can be done to them. */
export class Sheet {
  readonly store = createStore<SheetState>(() => ({
    picked: [],
    copy: null,
    view: null,
    isAdding: false,
    isScaling: false,
    snaps: true,
    box: null,
    held: null,
    curve: null,
    axis: 0,
    showsAllAxes: true,
  }))
  readonly editor: Editor
  /** So that undo and redo bring back what was picked. */
  private readonly pickedIn = new WeakMap<ProjectDocument, PickedKeys[]>()

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      const { picked } = this.state
      const isElsewhere =
        hasLeftClip(now, before) ||
        now.transport === 'recording' ||
        (!isSameControl(now.selection, before.selection) && !picked.some((ref) => isSameControl(ref, now.selection)))
      if (isElsewhere && picked.length > 0) this.pick([])
      else if (!isElsewhere && now.document !== before.document) this.pick(this.pickedIn.get(now.document) ?? picked)
      // So that jumping between keys shows each one's tangent.
      if (this.state.view === 'curves' && now.selection && now.playhead !== before.playhead)
        this.pickIfKeyed(now.selection, now.playhead)
    })
  }

  get state(): SheetState {
    return this.store.getState()
  }

  /** From the first picked key to the last. */
  get range(): ClipRange {
    const { picked } = this.state
    return {
      from: Math.min(...picked.map(({ times }) => times[0])),
      to: Math.max(...picked.map(({ times }) => times[times.length - 1])),
    }
  }

  timesOf(ref: ControlRef): number[] {
    return this.state.picked.find((each) => isSameControl(each, ref))?.times ?? []
  }

  /** A control may be named more than once. Times with nothing at them are left out. */
  pick(wanted: readonly PickedKeys[]): void {
    const { document } = this.editor.state
    const picked = currentClipOf(document).parts.flatMap((part) =>
      markedControlsOf(part).flatMap((control) => {
        const ref = { actor: part.actor, control }
        const times = wanted.flatMap((each) => (isSameControl(each, ref) ? each.times : []))
        const marks = times.length > 0 ? marksOf(part, control) : []
        const found = inOrder(times.flatMap((time) => itemAt(marks, time) ?? []))
        return found.length > 0 ? [{ ...ref, times: found.map(({ time }) => time) }] : []
      }),
    )
    this.pickedIn.set(document, picked)
    if (picked.length + this.state.picked.length > 0) this.store.setState({ picked })
  }

  private pickIfKeyed(ref: ControlRef, time: number): void {
    if (itemAt(marksOf(this.editor.evaluatorOf(ref.actor).part, ref.control), time))
      this.pick([{ ...ref, times: [time] }])
  }

  pickAll(): void {
    this.pick(markedTimesOf(currentClipOf(this.editor.state.document).parts))
  }

  /** Picks keys as they are after an edit. */
  pickAfter(picked: readonly PickedKeys[], { timeOf = (time) => time }: KeyEdit): void {
    this.pick(picked.map((keys) => ({ ...keys, times: keys.times.map(timeOf) })))
  }

  apply(edit: KeyEdit, picked = this.state.picked): void {
    if (this.editor.run(edit.commands)) this.pickAfter(picked, edit)
  }

  copy(): void {
    const { document, project } = this.editor.state
    this.store.setState({ copy: copyOf(document, currentClipOf(document), this.state.picked, project.assets) })
  }

  /** With the first key at the playhead. */
  paste(): void {
    const { copy } = this.state
    const { time } = this.editor.transport
    if (!copy) return
    const by = time - firstTimeOf(copy)
    this.apply({ commands: [{ do: 'pasteKeys', copy, time }], timeOf: (copied) => copied + by }, markedTimesOf(copy))
  }
}
