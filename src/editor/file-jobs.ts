import { createStore } from 'zustand/vanilla'
import type { Progress } from '../project/read-file.ts'
import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import { Cancelled, type Reader } from './reader.ts'

interface JobsState {
  /** What is being done, while it is. */
  busy: string | null
  /** Of the file that is being read, for as long as that can be cancelled. */
  progress: Progress | null
  /** Counts the times that files have joined the open project. */
  additions: number
}

/** Work on files that the person waits for: what is shown meanwhile, and calling it off. */
export class FileJobs {
  readonly store = createStore<JobsState>(() => ({ busy: null, progress: null, additions: 0 }))
  private readonly editor: Editor
  private readonly host: FileHost
  private readonly jobs: string[] = []
  private reader: Reader | null = null

  constructor(editor: Editor, host: FileHost) {
    this.editor = editor
    this.host = host
  }

  /** Stops the file that is being read, if one is. */
  cancel(): void {
    this.reader?.stop()
    this.reader = null
    this.store.setState({ progress: null })
  }

  /** Reading that the person waits for, and can cancel. */
  async withReader(busy: string, use: (reader: Reader) => Promise<void>): Promise<void> {
    await this.attempt(busy, () => this.reading(use))
  }

  /** For reading that the person does not wait for. It is the caller's to stop. */
  quietReader(): Reader {
    return this.host.startReader(() => {})
  }

  /** Shows the progress of what follows a reading. The function that it gives throws once that has been called off. */
  reporterOf(reader: Reader, step: Progress['step']): (share: number) => void {
    return (share) => {
      if (this.reader !== reader) throw new Cancelled(`The ${step} was cancelled.`)
      const shown = this.store.getState().progress
      if (shown?.step !== step || shown.share !== share) this.store.setState({ progress: { step, share } })
    }
  }

  /** One reading at a time: another takes over from the one before. A cancelled one rejects with `Cancelled`. */
  async reading(work: (reader: Reader) => Promise<void>): Promise<void> {
    this.reader?.stop()
    const reader = this.host.startReader((progress) => this.reader === reader && this.store.setState({ progress }))
    this.reader = reader
    this.store.setState({ progress: { step: 'reading', share: 0 } })
    try {
      await work(reader)
    } catch (error) {
      throw this.reader === reader ? error : new Cancelled('The opening was cancelled.')
    } finally {
      if (this.reader === reader) this.cancel()
    }
  }

  /** Whatever fails is shown as a notice. */
  async attempt(busy: string, work: () => Promise<void>): Promise<void> {
    this.editor.clearNotice()
    await this.busyWith(busy, work).catch((error: Error) => {
      if (!(error instanceof Cancelled)) this.editor.tell('error', error.message)
    })
  }

  /** The page stays alive while a file is read, so jobs can overlap. The latest is the one that is shown. */
  async busyWith(busy: string, work: () => Promise<void>): Promise<void> {
    this.jobs.push(busy)
    this.store.setState({ busy })
    try {
      await this.host.nextPaint()
      await work()
    } finally {
      this.jobs.splice(this.jobs.indexOf(busy), 1)
      this.store.setState({ busy: this.jobs.at(-1) ?? null })
    }
  }
}
