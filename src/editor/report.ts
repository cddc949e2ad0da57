import { createStore } from 'zustand/vanilla'
import type { Fault, Report } from '../review/fault.ts'
import { reviewClip } from '../review/review-clip.ts'
import type { Editor } from './editor.ts'
import { hasLeftClip } from './session.ts'
import { SlicedWork } from './sliced-work.ts'

/** A drag changes the document many times a second. */
const SETTLE_MS = 250

export interface ReportState extends Pick<Report, 'faults' | 'inPlace'> {
  /** While it is on, the report follows every edit. While it is off, there are no faults. */
  isOn: boolean
  /** The share that is done while the clip is being looked over. Meanwhile the faults are those of before. */
  progress: number | null
}

/** The quality report of the current clip, worked out a slice at a time. */
export class LiveReport {
  readonly store = createStore<ReportState>(() => ({ isOn: false, progress: null, faults: [], inPlace: [] }))
  private readonly editor: Editor
  private readonly work = new SlicedWork()

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      if (now.document === before.document || !this.store.getState().isOn) return
      if (hasLeftClip(now, before)) this.store.setState({ faults: [], inPlace: [] })
      this.begin(SETTLE_MS)
    })
  }

  turn(isOn: boolean): void {
    this.work.stop()
    this.store.setState({ isOn, progress: null, faults: [], inPlace: [] })
    if (isOn) this.begin(0)
  }

  goTo({ actor, control, time }: Fault): void {
    const { editor } = this
    editor.transport.stop()
    editor.transport.seek(time)
    // A list that is being renewed may name what has just gone.
    const isThere = editor.evaluatorOf(actor).controls.listed.some(({ name }) => name === control)
    if (isThere || this.store.getState().progress === null) editor.select({ actor, control })
  }

  private begin(delayMilliseconds: number): void {
    const { document, project } = this.editor.state
    this.showProgress(0)
    this.work.start(
      reviewClip(document, project.assets),
      ({ faults, inPlace }) => this.store.setState({ progress: null, faults, inPlace }),
      {
        delayMilliseconds,
        report: (share) => this.showProgress(Math.floor(share * 10) / 10),
        fail: ({ message }) => {
          this.turn(false)
          this.editor.tell('error', message)
        },
      },
    )
  }

  private showProgress(progress: number): void {
    if (progress !== this.store.getState().progress) this.store.setState({ progress })
  }
}
