import { nanoid } from 'nanoid'
import type { OpenProject } from '../project/open-project.ts'
import type { StoredSummary } from '../storage/database.ts'
import { writeStored } from '../storage/project-store.ts'

export interface AutosaveListener {
  saving(): void
  /** `wasForked`: another tab had saved the same project, so this one's work became a copy. */
  saved(id: string, wasForked: boolean): void
  failed(error: Error): void
}

/** Keeps one project in the browser's storage as it changes. Changes that come during a write are written after it. */
export class Autosave {
  private readonly project: OpenProject
  private readonly listener: AutosaveListener
  private slot: Pick<StoredSummary, 'id' | 'revision'>
  private isBehind = false
  private isWriting = false

  constructor(project: OpenProject, stored: StoredSummary | null, listener: AutosaveListener) {
    this.project = project
    this.listener = listener
    this.slot = stored ?? { id: nanoid(), revision: 0 }
    project.subscribe(() => this.save())
  }

  async save(): Promise<void> {
    this.isBehind = true
    if (this.isWriting) return
    this.isWriting = true
    this.listener.saving()
    try {
      let wasForked = false
      while (this.isBehind) {
        const { document, assets } = this.project
        const wasWritten = await writeStored(this.slot, document, assets)
        this.slot = wasWritten ? { id: this.slot.id, revision: this.slot.revision + 1 } : { id: nanoid(), revision: 0 }
        this.isBehind = !wasWritten || document !== this.project.document
        wasForked ||= !wasWritten
      }
      this.listener.saved(this.slot.id, wasForked)
    } catch (error) {
      this.listener.failed(error as Error)
    } finally {
      this.isWriting = false
    }
  }
}
