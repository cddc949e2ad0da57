import type { ProjectDocument } from '../document/document.ts'
import { FRAMES_PER_SECOND, nearestFrame } from './clip-time.ts'
import type { KeyEdit, PickedKeys, Sheet, SheetState } from './sheet.ts'

export function moveEdit(keys: PickedKeys[], by: number): KeyEdit {
  return { commands: by === 0 ? [] : [{ do: 'moveKeys', keys, by }], timeOf: (time) => time + by }
}

export function scaleEdit(keys: PickedKeys[], about: number, factor: number, snaps: boolean): KeyEdit {
  if (factor === 1) return { commands: [] }
  const scaled = (time: number): number => about + (time - about) * factor
  return {
    commands: [{ do: 'scaleKeys', keys, about, factor, ...(snaps && { fps: FRAMES_PER_SECOND }) }],
    timeOf: snaps ? (time) => nearestFrame(scaled(time)) : scaled,
  }
}

/** A drag of the picked keys. Each move is tried on the keys as they were, so a key that is passed over is not lost. */
export class KeyTrial {
  /** As they were at the start. */
  readonly picked: PickedKeys[]
  private readonly sheet: Sheet
  private shown: ProjectDocument
  private lastTry: unknown = null
  private refusal: string | null = null

  constructor(sheet: Sheet, held: SheetState['held']) {
    this.sheet = sheet
    this.picked = sheet.state.picked
    this.shown = sheet.editor.state.document
    sheet.store.setState({ held })
  }

  /** `amount` tells one try from the next. What is refused leaves the last good try in view. */
  show(amount: number | string, edit: KeyEdit): void {
    const { project, document, transport } = this.sheet.editor.state
    // After an undo, or an edit by the other hand, the drag has nothing left to hold.
    if (amount === this.lastTry || document !== this.shown || transport === 'recording') return
    this.lastTry = amount
    try {
      project.rerunInGroup(edit.commands, this)
      this.shown = project.document
      this.refusal = null
      this.sheet.pickAfter(this.picked, edit)
    } catch (error) {
      this.refusal = (error as Error).message
    }
  }

  finish(): void {
    this.sheet.store.setState({ held: null })
    if (this.refusal) this.sheet.editor.tell('warning', this.refusal)
  }

  cancel(): void {
    this.show('cancelled', { commands: [] })
    this.sheet.store.setState({ held: null })
  }
}
