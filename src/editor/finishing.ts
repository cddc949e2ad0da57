import { createStore } from 'zustand/vanilla'
import { type SpanChoice, spansChosenIn } from '../commands/chosen-spans.ts'
import { countingKeys, DEFAULT_TOLERANCE_METRES } from '../commands/reduce.ts'
import type { CleanUp } from '../curves/clean-up.ts'
import { currentClipOf, takeNamesOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import type { Work } from '../math/work.ts'
import type { Editor } from './editor.ts'
import type { LayerChoice } from './layer-choice.ts'

/** Short enough to leave a headset its frame. */
const SLICE_MILLISECONDS = 4
const PAUSE_MILLISECONDS = 6
const SETTLE_MILLISECONDS = 300
/** More samples than this take longer than a frame or two to clean up, and are not counted unasked. */
const MOST_QUICK_SAMPLES = 10_000

interface FinishingState {
  /** With none, it is the latest that is heard. */
  take: string | null
  isAllTakes: boolean
  isSelectionOnly: boolean
  /** Where a slider is while it is dragged over a long take, which is cleaned up only when it is let go. */
  dragged: Partial<CleanUp>
  toleranceMetres: number
  keyCount: number | null
  activity: 'idle' | 'counting' | 'reducing'
}

/** Which takes the Clean-up and Reduce pages act on, and the count of their keys, worked out a slice at a time. */
export class Finishing {
  readonly store = createStore<FinishingState>(() => ({
    take: null,
    isAllTakes: false,
    isSelectionOnly: false,
    dragged: {},
    toleranceMetres: DEFAULT_TOLERANCE_METRES,
    keyCount: null,
    activity: 'idle',
  }))
  private readonly editor: Editor
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(editor: Editor, layers: LayerChoice) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      const isOtherControl = this.store.getState().isSelectionOnly && now.selection !== before.selection
      const hasRecorded = before.transport === 'recording' && now.transport !== 'recording'
      if (hasRecorded || now.project !== before.project) this.choose({ take: null })
      else if (now.document !== before.document || isOtherControl) this.choose({})
    })
    layers.store.subscribe((now, before) => {
      const layer = now.chosen !== before.chosen && layers.chosen?.layer
      if (layer && layer.kind === 'take') this.choose({ take: layer.name, isAllTakes: false })
    })
    this.choose({})
  }

  get takes(): string[] {
    return takeNamesOf(currentClipOf(this.editor.state.document))
  }

  get take(): string | undefined {
    const heard = spansChosenIn(currentClipOf(this.editor.state.document), {})
    const { takes } = this
    return takes.find((name) => name === this.store.getState().take) ?? heard.at(-1)?.layer.name ?? takes.at(-1)
  }

  get choice(): SpanChoice {
    const { isAllTakes, isSelectionOnly } = this.store.getState()
    return { take: isAllTakes ? undefined : this.take, ...(isSelectionOnly && this.editor.state.selection) }
  }

  get spans(): Span[] {
    return spansChosenIn(currentClipOf(this.editor.state.document), this.choice).flatMap(({ spans }) => spans)
  }

  /** Each channel's are counted, as its keys are. */
  get sampleCount(): number {
    const { assets } = this.editor.state.project
    return this.spans.reduce((count, { times, tracks }) => count + assets.samples(times).length * tracks.length, 0)
  }

  get isLong(): boolean {
    return this.sampleCount > MOST_QUICK_SAMPLES
  }

  choose(choice: Partial<Pick<FinishingState, 'take' | 'isAllTakes' | 'isSelectionOnly'>>): void {
    clearTimeout(this.timer)
    this.store.setState({ ...choice, keyCount: null, activity: 'idle' })
    if (!this.editor.transport.take && !this.isLong) this.begin('counting', SETTLE_MILLISECONDS)
  }

  setTolerance(toleranceMetres: number): void {
    this.store.setState({ toleranceMetres })
    this.begin('counting', 0)
  }

  /** The keys are counted first, if they have not been, so that a long take does not stall the page. */
  reduce(): void {
    if (this.store.getState().activity === 'counting') this.store.setState({ activity: 'reducing' })
    else this.begin('reducing', 0)
  }

  private begin(activity: FinishingState['activity'], delayMilliseconds: number): void {
    if (this.spans.length === 0) return
    const { document, project } = this.editor.state
    const work = countingKeys(document, this.choice, this.store.getState().toleranceMetres, project.assets)
    clearTimeout(this.timer)
    this.store.setState({ activity })
    this.timer = setTimeout(() => this.slice(work), delayMilliseconds)
  }

  private slice(work: Work<number>): void {
    const until = performance.now() + SLICE_MILLISECONDS
    let step = work.next()
    while (!step.done && performance.now() < until) step = work.next()
    if (!step.done) {
      this.timer = setTimeout(() => this.slice(work), PAUSE_MILLISECONDS)
      return
    }
    const { activity, toleranceMetres } = this.store.getState()
    this.store.setState({ keyCount: step.value, activity: 'idle' })
    if (activity === 'reducing' && this.editor.run([{ do: 'reduceTake', ...this.choice, tolerance: toleranceMetres }]))
      this.editor.tell('info', `Made ${step.value} keys. Undo brings the samples back.`)
  }
}
