import type { OpenProject } from '../project/open-project.ts'
import { ProjectSlot } from '../storage/project-slot.ts'
import type { StoredWork } from '../storage/project-store.ts'
import type { Take } from './take.ts'
import { TakeJournal } from './take-journal.ts'

/** It leaves most of a second for the disk. */
const CHUNK_EVERY_MS = 250
const RETRY_AFTER_MS = 5000

export interface AutosaveListener {
  /** The take that is being recorded into this project. */
  take(): Take | null
  saving(): void
  /** `wasForked`: another tab had saved the same project, so this one's work became a copy. */
  saved(id: string, wasForked: boolean): void
  failed(error: Error): void
}

/** Keeps one project in the browser's storage as it changes. Changes that come during a write are written after it. */
export class Autosave {
  private readonly project: OpenProject
  private readonly listener: AutosaveListener
  private slot: ProjectSlot
  private journal: TakeJournal | null = null
  private writing: Promise<void> | null = null
  private isBehind = false
  /** Whether the listener is yet to hear that all is saved. A take's chunks are written without a word. */
  private isAwaited = false
  private isRestoring = false
  private isUntidy = false
  private chunkDueAt = 0

  constructor(project: OpenProject, stored: StoredWork | null, listener: AutosaveListener) {
    this.project = project
    this.listener = listener
    this.slot = new ProjectSlot(stored)
    project.subscribe(() => void this.save())
  }

  get revision(): number {
    return this.slot.revision
  }

  /** Resolves when there is no more to write, or the write has failed. */
  save(): Promise<void> {
    this.isAwaited = true
    this.listener.saving()
    return this.write()
  }

  async settled(): Promise<void> {
    await this.writing
  }

  /** What is stored now becomes an earlier version at the next change, however lately the last was made. */
  keepVersion(): void {
    this.isRestoring = true
  }

  /** Cheap enough for every frame. */
  followTake(): void {
    const take = this.listener.take()
    const isOver = this.journal !== null && this.journal.take !== take
    if (!isOver && !(take?.spans.size && !this.writing && performance.now() >= this.chunkDueAt)) return
    // A project that was never saved gets its place on the shelf from its first chunk.
    this.isAwaited ||= !this.slot.holds(this.project.document)
    void this.write()
  }

  private write(): Promise<void> {
    this.isBehind = true
    this.writing ??= this.catchUp()
    return this.writing
  }

  private async catchUp(): Promise<void> {
    let wasForked = false
    try {
      // A frame may be half way through moving a span from the take to the document.
      await null
      while (this.isBehind) {
        this.isBehind = false
        if (await this.writeOnce()) continue
        this.slot = new ProjectSlot(null)
        this.journal = null
        this.isBehind = this.isAwaited = wasForked = true
      }
    } catch (error) {
      this.writing = null
      this.isAwaited = true
      this.chunkDueAt = performance.now() + RETRY_AFTER_MS
      return this.listener.failed(error as Error)
    }
    this.writing = null
    if (this.isAwaited) this.listener.saved(this.slot.id, wasForked)
    this.isAwaited = false
    if (this.isUntidy && !this.journal) this.tidy()
  }

  private async writeOnce(): Promise<boolean> {
    const { document, assets, history } = this.project
    const take = this.listener.take()
    if (this.journal?.take !== take) {
      const hasBegun = take && (take.spans.size > 0 || history.before(take) !== document)
      this.journal = hasBegun ? new TakeJournal(take) : null
    }
    const chunk = this.journal?.next(history.before(this.journal.take), document) ?? null
    const isRestore = this.isRestoring && !this.slot.holds(document)
    this.chunkDueAt = performance.now() + CHUNK_EVERY_MS
    const outcome = await this.slot.write(document, assets, chunk, isRestore)
    if (outcome === 'refused') return false
    chunk?.stored()
    if (isRestore) this.isRestoring = false
    this.isUntidy ||= outcome === 'versioned'
    return true
  }

  /** If it fails, nothing is lost, and the next version tries again. */
  private tidy(): void {
    this.isUntidy = false
    import('../storage/version-store.ts').then(({ tidyVersions }) => tidyVersions(this.slot.id)).catch(() => {})
  }
}
