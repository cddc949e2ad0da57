const MOST_STEPS = 1000

/** Undo and redo over immutable states. */
export class History<State> {
  private past: State[] = []
  private future: State[] = []
  private state: State
  private openGroup: object | null = null
  private futureBeforeStep: State[] = []

  constructor(state: State) {
    this.state = state
  }

  get present(): State {
    return this.state
  }

  get canUndo(): boolean {
    return this.past.length > 0
  }

  get canRedo(): boolean {
    return this.future.length > 0
  }

  /** Changes that come one after another with the same `group` are one step. */
  push(state: State, group: object | null = null): void {
    if (state === this.state) return
    if (group === null || group !== this.openGroup) {
      this.past.push(this.state)
      this.futureBeforeStep = this.future
    }
    if (this.past.length > MOST_STEPS) this.past.shift()
    this.state = state
    this.future = []
    this.openGroup = group
  }

  /** The state before the step that `group` is making, or if it is making none, the present. */
  before(group: object): State {
    return group === this.openGroup ? this.past[this.past.length - 1] : this.state
  }

  /** Takes back the step that `group` is making, as if it had never begun. */
  withdraw(group: object): void {
    if (group !== this.openGroup) return
    this.undo()
    this.future = this.futureBeforeStep
  }

  /** Changes the present without making a step, so that what was undone can still be redone. */
  amend(state: State): void {
    this.state = state
    this.openGroup = null
  }

  undo(): void {
    this.step(this.past, this.future)
  }

  redo(): void {
    this.step(this.future, this.past)
  }

  private step(from: State[], to: State[]): void {
    const state = from.pop()
    if (state === undefined) return
    to.push(this.state)
    this.state = state
    this.openGroup = null
  }
}
