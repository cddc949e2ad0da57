import { createStore } from 'zustand/vanilla'
import { type Command, runningCommand } from '../commands/run.ts'
import type { Editor } from './editor.ts'
import type { Job } from './session.ts'
import { reportedShare, SlicedWork } from './sliced-work.ts'

/** Runs a command that looks at a whole clip between the page's frames, with its progress shown. */
export class LongCommands {
  readonly store = createStore<{ job: Job | null }>(() => ({ job: null }))
  private readonly editor: Editor
  private readonly work = new SlicedWork()

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      const { job } = this.store.getState()
      if (!job || (now.document === before.document && now.transport !== 'recording')) return
      this.cancel()
      editor.tell('warning', `${job.step} was called off, as the project changed meanwhile.`)
    })
  }

  /** As one undo step. `told` gives what to say once it is done. */
  run(step: string, command: Command, told?: () => string): void {
    const { editor } = this
    editor.transport.stop()
    editor.clearNotice()
    const { document, project } = editor.state
    const report = (exact: number): void => {
      const share = reportedShare(exact)
      if (share !== this.store.getState().job?.share) this.store.setState({ job: { step, share } })
    }
    const fail = ({ message }: Error): void => {
      this.cancel()
      editor.tell('error', message)
    }
    const finish = (changed: typeof document): void => {
      this.cancel()
      project.commit(changed)
      // A warning that the change has raised matters more.
      if (told && !editor.state.notice) editor.tell('info', told(), { speaksOfUndo: true })
    }
    this.store.setState({ job: { step, share: 0 } })
    this.work.start(runningCommand(document, command, project.assets), finish, { isAwaited: true, report, fail })
  }

  cancel(): void {
    this.work.stop()
    this.store.setState({ job: null })
  }
}
