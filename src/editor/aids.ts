import { createStore } from 'zustand/vanilla'
import type { Editor } from './editor.ts'
import { type ControlRef, isSameControl } from './session.ts'

export interface AidsState {
  /** The selection, when it is more than one control. The session's own is the last of them to be touched. */
  group: readonly ControlRef[]
  /** Touching a handle adds it to the selection or takes it out, as a shift-click does. */
  isAdding: boolean
  isPrecise: boolean
  /** The share of the hand's motion that a control makes in precision mode. */
  precision: number
  /** The scene's axes that a move keeps to. With none, it is free. */
  axes: readonly number[]
  /** The one thing that a hand does, where it would both move and turn. */
  only: 'position' | 'rotation' | null
  isSnapping: boolean
  gridMetres: number
  stepDegrees: number
  isSymmetric: boolean
}

/** What helps a hand or a mouse to place controls. `Steering` applies it. */
export class Aids {
  readonly store = createStore<AidsState>(() => ({
    group: [],
    isAdding: false,
    isPrecise: false,
    precision: 0.2,
    axes: [],
    only: null,
    isSnapping: false,
    gridMetres: 0.05,
    stepDegrees: 15,
    isSymmetric: false,
  }))
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe(({ selection, document }, before) => {
      const { group } = this.state
      if (group.length === 0 || (selection === before.selection && document === before.document)) return
      const kept = this.isInGroup(selection) ? group.filter((ref) => this.exists(ref)) : []
      if (kept.length < group.length) this.store.setState({ group: kept })
    })
  }

  get state(): AidsState {
    return this.store.getState()
  }

  get selected(): readonly ControlRef[] {
    const { selection } = this.editor.state
    return this.state.group.length > 0 ? this.state.group : selection ? [selection] : []
  }

  isInGroup(ref: ControlRef | null): boolean {
    const { group } = this.state
    for (let i = 0; i < group.length; i++) if (isSameControl(group[i], ref)) return true
    return false
  }

  /** Adds a control to the selection, or takes it out. */
  toggle(ref: ControlRef): void {
    const others = this.selected.filter((other) => !isSameControl(other, ref))
    this.selectAll(others.length < this.selected.length ? others : [...others, ref])
  }

  selectAll(refs: readonly ControlRef[]): void {
    const isAnswer = this.editor.state.question !== null
    this.editor.select(refs.at(-1) ?? null)
    if (!isAnswer) this.store.setState({ group: refs.length > 1 ? refs : [] })
  }

  private exists({ actor, control }: ControlRef): boolean {
    return this.editor.evaluators.some((each) => each.actor.name === actor && each.controls.has(control))
  }
}
