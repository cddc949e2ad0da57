import { createStore } from 'zustand/vanilla'
import { openStored } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import type { StoredSummary } from '../storage/database.ts'
import { readPreference, writePreference } from '../storage/preferences.ts'
import { listStored, readStored, removeStored } from '../storage/project-store.ts'
import { Autosave } from './autosave.ts'
import type { Editor } from './editor.ts'
import type { Reader } from './reader.ts'

export interface ShelfState {
  /** The latest first. */
  projects: readonly StoredSummary[]
  /** Null while the open project has nothing worth saving. */
  openId: string | null
  saving: 'untouched' | 'saving' | 'saved' | 'failed' | 'downloaded'
  /** Whether the browser has promised not to clear the shelf by itself. Null until it has been asked. */
  isPersistent: boolean | null
}

export interface ShelvedProject {
  project: OpenProject
  stored: StoredSummary | null
}

export async function readShelved(id: string, reader: Reader): Promise<ShelvedProject | undefined> {
  const stored = await readStored(id)
  return stored && { project: await openStored(stored, stored.name, reader.readModel), stored }
}

/** The projects kept in this browser. Opening another never overwrites the one before. */
export class Shelf {
  readonly store = createStore<ShelfState>(() => ({
    projects: [],
    openId: null,
    saving: 'untouched',
    isPersistent: null,
  }))
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** Shows a project and saves it as it changes. */
  show({ project, stored }: ShelvedProject): Autosave {
    const { editor, store } = this
    if (store.getState().saving === 'failed' && editor.state.project.history.canUndo) {
      throw new Error('The browser could not keep the open project, and opening another would lose it. Use Save first.')
    }
    editor.setProject(project)
    const whileOpen = (update: () => void): void => void (editor.state.project === project && update())
    this.noteOpen(stored?.id ?? null)
    return new Autosave(project, stored, {
      saving: () => whileOpen(() => store.setState({ saving: 'saving' })),
      saved: (id, wasForked) => {
        whileOpen(() => this.noteOpen(id))
        if (wasForked) editor.tell('warning', 'Another tab changed this project, so your work here is kept as a copy.')
        void this.askToPersist()
      },
      failed: (error) => {
        whileOpen(() => store.setState({ saving: 'failed' }))
        const cause = error.name === 'QuotaExceededError' ? 'its storage is full' : error.message
        editor.tell('error', `The browser could not keep your work (${cause}). Use Save to keep it as a file.`)
      },
    })
  }

  /** Work that the browser could not keep is safe once it is in a file. */
  noteDownloaded(): void {
    if (this.store.getState().saving === 'failed') this.store.setState({ saving: 'downloaded' })
  }

  async remove(id: string): Promise<void> {
    await removeStored(id)
    this.store.setState({ projects: await listStored() })
  }

  /** Brings back which hints have been seen, and remembers those that follow. */
  async rememberLessons(): Promise<void> {
    const { session } = this.editor
    session.setState({ lessonsLearnt: (await readPreference('lessonsLearnt')) ?? [] })
    session.subscribe(({ lessonsLearnt }, before) => {
      if (lessonsLearnt !== before.lessonsLearnt) writePreference('lessonsLearnt', [...lessonsLearnt]).catch(ignore)
    })
  }

  private noteOpen(openId: string | null): void {
    if (openId !== this.store.getState().openId || openId === null) writePreference('projectId', openId).catch(ignore)
    this.store.setState({ openId, saving: openId === null ? 'untouched' : 'saved' })
    listStored().then((projects) => this.store.setState({ projects }), ignore)
  }

  private async askToPersist(): Promise<void> {
    if (this.store.getState().isPersistent !== null) return
    // There is no storage manager on a page that is not a secure context.
    this.store.setState({ isPersistent: (await navigator.storage?.persist()) ?? false })
  }
}

/** Storage that fails here fails for the work as well, and that is reported. */
function ignore(): void {}
