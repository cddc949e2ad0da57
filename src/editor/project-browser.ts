import { newNameField, parseOrExplain } from '../document/fields.ts'
import { freeName } from '../document/names.ts'
import { readAssets } from '../project/read-assets.ts'
import {
  binStored,
  duplicateStored,
  emptyStoredBin,
  eraseStored,
  type Listed,
  listStored,
  renameStored,
  unbinStored,
} from '../storage/catalogue.ts'
import type { StoredVersion } from '../storage/database.ts'
import { listVersions, readVersion, tidyVersions } from '../storage/version-store.ts'
import { isStorageFull } from './shelf.ts'
import type { Studio } from './studio.ts'

/** Other tabs change the list without a word. */
const FRESH_MS = 2000

export interface BrowserState {
  /** With those in the bin. The latest first. */
  projects: readonly Listed[]
  /** Of the open project. */
  versions: readonly StoredVersion[]
  /** In bytes, for the whole site. */
  space: StorageEstimate
  /** Why the projects cannot be listed. */
  problem: string | null
  page: number
  chosenId: string | null
}

const EMPTY: BrowserState = { projects: [], versions: [], space: {}, problem: null, page: 0, chosenId: null }

/** Looks after the stored projects. Whatever fails is shown as a notice, and changes nothing. */
export class ProjectBrowser {
  private readonly studio: Studio
  private listedAt = -Infinity

  constructor(studio: Studio) {
    this.studio = studio
    studio.shelf.store.subscribe(({ saving, openId }, before) => {
      if (openId !== before.openId) this.update({ versions: [] })
      if (openId !== before.openId || (saving !== before.saving && saving !== 'saving')) this.listedAt = -Infinity
    })
  }

  get state(): BrowserState {
    return this.studio.shelf.store.getState().browser ?? EMPTY
  }

  update(changes: Partial<BrowserState>): void {
    this.studio.shelf.store.setState({ browser: { ...this.state, ...changes } })
  }

  /** The list is kept up to date only while somebody looks at it. */
  look(): BrowserState {
    if (performance.now() - this.listedAt > FRESH_MS && !this.studio.editor.transport.take) void this.refresh()
    return this.state
  }

  async refresh(): Promise<void> {
    this.listedAt = performance.now()
    const openId = this.openId
    try {
      const [projects, versions, space = {}] = await Promise.all([
        listStored(),
        openId ? listVersions(openId) : [],
        navigator.storage?.estimate(),
      ])
      this.update({ projects, space, problem: null, ...(openId === this.openId && { versions }) })
    } catch (error) {
      this.update({ ...EMPTY, problem: (error as Error).message })
    }
  }

  /** The open project's new name is a step that can be undone. */
  rename(id: string, typed: string): Promise<void> {
    return this.attempt(async () => {
      const name = parseOrExplain(newNameField, typed.trim(), 'The name')
      const { project } = this.studio.editor.state
      if (id !== this.openId) await renameStored(id, name)
      else if (name !== project.document.name) project.commit({ ...project.document, name })
    })
  }

  duplicate({ id, name }: Listed): Promise<void> {
    return this.attempt(async () => {
      const chosenId = await duplicateStored(id, freeName(this.state.projects, `${name} copy`))
      this.update({ chosenId, page: 0 })
    })
  }

  bin({ id, name }: Listed): Promise<void> {
    return this.attempt(async () => {
      // Were it open, the next edit would take it out again.
      if (id === this.openId) await this.studio.projectFiles.openSample('mannequin')
      if (id === this.openId) return
      await binStored(id)
      this.studio.editor.tell('info', `${name} is in the bin.`)
    })
  }

  unbin(id: string): Promise<void> {
    return this.attempt(() => unbinStored(id))
  }

  erase(id: string): Promise<void> {
    return this.makeRoom(() => eraseStored(id))
  }

  emptyBin(): Promise<void> {
    return this.makeRoom(() => emptyStoredBin(this.state.projects.flatMap(({ id, binnedAt }) => (binnedAt ? id : []))))
  }

  eraseVersions(id: string): Promise<void> {
    return this.makeRoom(() => tidyVersions(id, () => []))
  }

  /** As one undo step. The work that it replaces becomes a version itself. */
  restore(id: string, revision: number): Promise<void> {
    const { editor, files, shelf } = this.studio
    const { project } = editor.state
    return this.attempt(() =>
      files.jobs.withReader('Restoring', async ({ readModel }) => {
        const version = await readVersion(id, revision)
        await readAssets(version, 'That version', readModel, project.assets)
        await shelf.settle()
        if (project !== editor.state.project) return
        if (shelf.store.getState().saving === 'failed')
          throw new Error(
            'The browser could not keep your latest work, so nothing is restored over it. Use Save first.',
          )
        shelf.autosave.keepVersion()
        project.commit({ ...version.document, name: project.document.name })
        editor.tell('info', 'That version is restored. The work that it replaced is now the latest version.')
      }),
    )
  }

  private get openId(): string | null {
    return this.studio.shelf.store.getState().openId
  }

  private makeRoom(erase: () => Promise<void>): Promise<void> {
    const { shelf } = this.studio
    return this.attempt(async () => {
      await erase()
      if (['failed', 'downloaded'].includes(shelf.store.getState().saving)) await shelf.autosave.save()
      else shelf.store.setState({ isFull: false })
    })
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    const { editor, shelf } = this.studio
    await shelf.settle()
    editor.clearNotice()
    await work().catch((error: Error) => {
      if (isStorageFull(error)) shelf.store.setState({ isFull: true })
      const text = isStorageFull(error) ? "The browser's storage is too full for that." : error.message
      editor.tell('error', `${text} Nothing has changed.`)
    })
    await this.refresh()
  }
}
