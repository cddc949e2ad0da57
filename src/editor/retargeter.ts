import { createStore } from 'zustand/vanilla'
import type { Actor } from '../document/document.ts'
import type { ModelFile } from '../project/import-model.ts'
import type { Editor } from './editor.ts'
import type { FileJobs } from './file-jobs.ts'
import type { Reader } from './reader.ts'
import type { RetargetJob } from './retargeting.ts'
import { characterInHand } from './session.ts'

/** Who is given the next motion, and how. The work itself is loaded when it is first needed. */
export class Retargeter {
  /** `isInPlace` takes out a motion's travel over the ground. */
  readonly store = createStore(() => ({ isInPlace: false }))
  private readonly editor: Editor
  private readonly jobs: FileJobs

  constructor(editor: Editor, jobs: FileJobs) {
    this.editor = editor
    this.jobs = jobs
  }

  get performer(): Actor {
    return characterInHand(this.editor.state)
  }

  /** What one actor does in the current clip becomes a new clip of another. */
  async copyClip(from: string, onto: Actor): Promise<void> {
    await this.jobs.withReader(`Copying to ${onto.name}`, async (reader) =>
      (await import('./retargeting.ts')).retargetCurrentClip(this.jobFor(onto, reader), from),
    )
  }

  async give(motions: readonly ModelFile[], reader: Reader): Promise<void> {
    await (await import('./retargeting.ts')).retargetFiles(this.jobFor(this.performer, reader), motions)
  }

  private jobFor(onto: Actor, reader: Reader): RetargetJob {
    const report = this.jobs.reporterOf(reader, 'retargeting')
    return { editor: this.editor, onto, isInPlace: this.store.getState().isInPlace, report }
  }
}
