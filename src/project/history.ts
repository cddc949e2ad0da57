const MOST_STEPS = 1000

/** How a step is taken back, or made again, round what others have done since. */
export interface Merger<State> {
  /** `theirs`, with the change from `base` to `mine`. Null if that would undo any of theirs. */
  merge(base: State, mine: State, theirs: State): State | null
  /** Hears of a step that could not be taken, and has been dropped. */
  refuse(): void
}

interface Step<State> {
  to: State
  /** What it leads from, once others' changes have made that differ from the present. */
  from?: State
}

/** Undo and redo over immutable states. */
export class History<State> {
  private past: Step<State>[] = []
  private future: Step<State>[] = []
  private state: State
  private openGroup: object | null = null
  private futureBeforeStep: Step<State>[] = []
  private merger: Merger<State> | null = null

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
      this.past.push({ to: this.state })
      this.futureBeforeStep = this.future
    }
    if (this.past.length > MOST_STEPS) this.past.shift()
    this.state = state
    this.future = []
    this.openGroup = group
  }

  /** The state before the step that `group` is making, or if it is making none, the present. */
  before(group: object): State {
    return group === this.openGroup ? this.past[this.past.length - 1].to : this.state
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

  /** Takes a state with somebody else's change in it, which no undo or redo takes back. */
  takeIn(state: State, merger: Merger<State>): void {
    this.merger = merger
    const open = this.openGroup && this.past.at(-1)
    const start = open && merger.merge(this.state, open.to, state)
    if (open && start) {
      // The step that is being made goes on, as if it had begun after theirs.
      for (const step of [this.past.at(-2), this.futureBeforeStep.at(-1)]) anchor(step, open.to)
      open.to = start
    } else {
      for (const steps of [this.past, this.future]) anchor(steps.at(-1), this.state)
      this.openGroup = null
    }
    this.state = state
  }

  undo(): void {
    this.step(this.past, this.future)
  }

  redo(): void {
    this.step(this.future, this.past)
  }

  private step(steps: Step<State>[], stepsBack: Step<State>[]): void {
    const step = steps.pop()
    if (!step) return
    this.openGroup = null
    const state = step.from === undefined ? step.to : this.merger?.merge(step.from, step.to, this.state)
    if (state !== step.to) anchor(steps.at(-1), step.to)
    if (state) {
      stepsBack.push({ to: this.state })
      this.state = state
    } else this.merger?.refuse()
  }
}

function anchor<State>(step: Step<State> | undefined, from: State): void {
  if (step) step.from ??= from
}
