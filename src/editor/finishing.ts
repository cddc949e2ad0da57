import { createStore } from 'zustand/vanilla'
import { type SpanChoice, spansChosenIn } from '../commands/chosen-spans.ts'
import { cleanUp } from '../commands/clean-up.ts'
import { EDITABLE_TOLERANCE_METRES } from '../commands/clip-edits/to-controls.ts'
import { countingKeys, DEFAULT_TOLERANCE_METRES } from '../commands/reduce.ts'
import type { Command } from '../commands/run.ts'
import type { CleanUp } from '../curves/clean-up.ts'
import { currentClipOf, heardSpansOf, takeNamesOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import type { Editor } from './editor.ts'
import type { LayerChoice } from './layer-choice.ts'
import { hasLeftClip } from './session.ts'
import { SlicedWork } from './sliced-work.ts'

const SETTLE_MS = 300
/** More samples than this take longer than a frame or two to clean up, and are not counted unasked. */
const MOST_QUICK_SAMPLES = 10_000

interface FinishingState {
  /** With none, it is the latest that is heard. */
  take: string | null
  isAllTakes: boolean
  isSelectionOnly: boolean
  /** Where a slider is while it is dragged over a long take, which is cleaned up only when it is let go. */
  dragged: Partial<CleanUp>
  /** The settings with which a long take is being cleaned up. It plays as before until that is done. */
  pending: Partial<CleanUp> | null
  toleranceMetres: number
  /** For an imported clip, whose fine detail plays on under its keys. */
  editableToleranceMetres: number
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
    pending: null,
    toleranceMetres: DEFAULT_TOLERANCE_METRES,
    editableToleranceMetres: EDITABLE_TOLERANCE_METRES,
    keyCount: null,
    activity: 'idle',
  }))
  private readonly editor: Editor
  private readonly counting = new SlicedWork()
  private readonly cleaning = new SlicedWork()

  constructor(editor: Editor, layers: LayerChoice) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      const isOtherControl = this.store.getState().isSelectionOnly && now.selection !== before.selection
      const hasRecorded = before.transport === 'recording' && now.transport !== 'recording'
      if (hasLeftClip(now, before)) this.stopCleaning()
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

  /** Whether any of them is muted or masked, so that a change to it would not show. */
  get hasSilent(): boolean {
    const heard = currentClipOf(this.editor.state.document).parts.flatMap(heardSpansOf)
    return this.spans.some((span) => !heard.includes(span))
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
    this.counting.stop()
    this.store.setState({ ...choice, keyCount: null, activity: 'idle' })
    if (!this.editor.transport.take && !this.isLong) this.begin('counting', SETTLE_MS)
  }

  /** A long take is cleaned up a slice at a time, in place of any change still pending, and then changes in one step. */
  cleanUp(settings: Partial<CleanUp>, undoGroup?: object): void {
    const { editor, choice } = this
    const commands: Command[] = [{ do: 'cleanUp', ...choice, ...settings }]
    const apply = (): void => {
      this.stopCleaning()
      editor.run(commands, undoGroup)
    }
    if (!this.isLong) {
      apply()
      return
    }
    const { document, project } = editor.state
    const cleaned = cleanUp.apply(document, { ...choice, ...settings }, project.assets)
    const spans = spansChosenIn(currentClipOf(cleaned), choice).flatMap(({ spans }) => spans)
    this.store.setState({ pending: settings })
    this.cleaning.start(
      project.assets.preparing(spans.flatMap(({ tracks }) => tracks.map(({ played }) => played))),
      apply,
    )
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
    this.store.setState({ activity })
    this.counting.start(work, (keyCount) => this.counted(keyCount), { delayMilliseconds })
  }

  private stopCleaning(): void {
    this.cleaning.stop()
    this.store.setState({ pending: null })
  }

  private counted(keyCount: number): void {
    const { activity, toleranceMetres } = this.store.getState()
    this.store.setState({ keyCount, activity: 'idle' })
    if (activity === 'reducing' && this.editor.run([{ do: 'reduceTake', ...this.choice, tolerance: toleranceMetres }]))
      this.editor.tell('info', `Made ${keyCount} keys. Undo brings the samples back.`, { speaksOfUndo: true })
  }
}
