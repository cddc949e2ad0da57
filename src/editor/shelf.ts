import { createStore } from 'zustand/vanilla'
import { readPreference, writePreference } from '../storage/preferences.ts'
import { Autosave } from './autosave.ts'
import type { Editor } from './editor.ts'
import type { BrowserState } from './project-browser.ts'
import type { ShelvedProject } from './read-shelved.ts'

export interface ShelfState {
  /** Null while the open project has nothing worth saving. */
  openId: string | null
  saving: 'untouched' | 'saving' | 'saved' | 'failed' | 'downloaded'
  /** Whether the last write was refused for want of room. */
  isFull: boolean
  /** Whether the browser has promised not to clear the shelf by itself. Null until it has been asked. */
  isPersistent: boolean | null
  /** What the Projects panel shows, once it has been opened. */
  browser: BrowserState | null
}

export const isStorageFull = ({ name }: Error): boolean => name === 'QuotaExceededError'

/** The projects kept in this browser. Opening another never overwrites the one before. */
export class Shelf {
  readonly store = createStore<ShelfState>(() => ({
    openId: null,
    saving: 'untouched',
    isFull: false,
    isPersistent: null,
    browser: null,
  }))
  /** Of the open project. */
  autosave: Autosave
  private readonly editor: Editor

  constructor(editor: Editor, first: ShelvedProject) {
    this.editor = editor
    this.autosave = this.keep(first)
    editor.onFrame(() => this.autosave.followTake())
    // No frame need follow the end of a take.
    editor.session.subscribe((now, before) => now.transport !== before.transport && this.autosave.followTake())
  }

  /** Shows a project and saves it as it changes. */
  show(shelved: ShelvedProject): Autosave {
    const { editor, store } = this
    const hasFailed = store.getState().saving === 'failed'
    editor.transport.stop()
    if (hasFailed && editor.state.project.history.canUndo) {
      throw new Error('The browser could not keep the open project, and opening another would lose it. Use Save first.')
    }
    editor.setProject(shelved.project)
    this.autosave = this.keep(shelved)
    return this.autosave
  }

  /** Ends any take, and resolves once it is known whether the open project is kept. */
  async settle(): Promise<void> {
    this.editor.transport.endTake()
    await this.autosave.settled()
  }

  /** Work that the browser could not keep is safe once it is in a file. */
  noteDownloaded(): void {
    if (this.store.getState().saving === 'failed') this.store.setState({ saving: 'downloaded' })
  }

  /** Brings back which hints have been seen, and remembers those that follow. */
  async rememberLessons(): Promise<void> {
    const { session } = this.editor
    session.setState({ lessonsLearnt: (await readPreference('lessonsLearnt')) ?? [] })
    session.subscribe(({ lessonsLearnt }, before) => {
      if (lessonsLearnt !== before.lessonsLearnt) writePreference('lessonsLearnt', [...lessonsLearnt]).catch(ignore)
    })
  }

  private keep({ project, stored, notice }: ShelvedProject): Autosave {
    const { editor, store } = this
    const isOpen = (): boolean => editor.state.project === project
    let toldOf: object | null = null
    this.noteOpen(stored?.id ?? null)
    if (notice) editor.session.setState({ notice })
    const autosave = new Autosave(project, stored, {
      take: () => (isOpen() ? editor.transport.take : null),
      // Work that could not be kept is no safer for another try.
      saving: () =>
        isOpen() && !['saving', 'failed'].includes(store.getState().saving) && store.setState({ saving: 'saving' }),
      saved: (id, wasForked) => {
        if (store.getState().isFull) store.setState({ isFull: false })
        if (isOpen()) this.noteOpen(id)
        if (wasForked) editor.tell('warning', 'Another tab changed this project, so your work here is kept as a copy.')
        void this.askToPersist()
      },
      failed: (error) => {
        const isFull = isStorageFull(error)
        store.setState({ isFull, ...(isOpen() && { saving: 'failed' }) })
        // A performer is told once in a take.
        if (toldOf && toldOf === editor.transport.take) return
        toldOf = editor.transport.take
        const cause = isFull ? 'Its storage is full: make room under Projects.' : error.message
        editor.tell('error', `The browser could not keep your latest work. Use Save to keep it as a file. ${cause}`)
      },
    })
    if (stored?.abandonedTake) void autosave.save()
    return autosave
  }

  private noteOpen(openId: string | null): void {
    if (openId !== this.store.getState().openId || openId === null) writePreference('projectId', openId).catch(ignore)
    this.store.setState({ openId, saving: openId === null ? 'untouched' : 'saved' })
  }

  private async askToPersist(): Promise<void> {
    if (this.store.getState().isPersistent !== null) return
    // There is no storage manager on a page that is not a secure context.
    this.store.setState({ isPersistent: (await navigator.storage?.persist()) ?? false })
  }
}

/** Storage that fails here fails for the work as well, and that is reported. */
function ignore(): void {}
