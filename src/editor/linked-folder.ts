import type { Actor } from '../document/document.ts'
import { baseNameOf } from '../formats/file-name.ts'
import { fetchFile, folderOf } from '../link/folder-files.ts'
import type { Link } from '../link/link.ts'
import { noteFiles, recallFiles } from '../link/notes.ts'
import type { FileVersion, FolderFile } from '../link/protocol.ts'
import { sideFilesAmong } from '../link/side-files.ts'
import type { FileHost } from './file-host.ts'
import { FolderSaves } from './folder-saves.ts'
import { FolderView } from './folder-view.ts'
import { type ChosenFile, chosenFile } from './reader.ts'
import type { Studio } from './studio.ts'

/** Opens, adds and reloads the files of the linked folder. Whatever fails is shown as a notice. */
export class LinkedFolder {
  readonly view: FolderView
  readonly saves: FolderSaves
  /** Panels follow it. */
  readonly store: FolderView['store']
  private readonly studio: Studio
  private readonly link: Link
  private readonly told = new Set<string>()
  private isFetching = false

  constructor(studio: Studio, link: Link, download: FileHost['download']) {
    this.studio = studio
    this.link = link
    this.view = new FolderView(link)
    this.saves = new FolderSaves(studio, link, this.view, download)
    this.store = this.view.store
    this.store.subscribe(({ files }, before) => files !== before.files && this.tellOfChanges())
  }

  /** The actors whose model, or one of its side files, is no longer as it was read. */
  get changed(): { actor: Actor; file: FolderFile }[] {
    const now = new Map(this.store.getState().files.map((file) => [file.path, file]))
    return this.studio.editor.state.document.actors.flatMap((actor) => {
      const sources = recallFiles(actor.model)
      const file = now.get(sources[0]?.path)
      return file && sources.some(({ path, version }) => now.get(path)?.version !== version) ? { actor, file } : []
    })
  }

  async open(file: FolderFile): Promise<void> {
    const { files, sharing } = this.studio
    if (file.kind === 'project') {
      this.store.setState({ chosen: null })
      return sharing?.joining.open(file.path)
    }
    await this.using(file, async (chosen, source) => {
      await files.open([chosen])
      if (file.kind === 'layer' || file.kind === 'pose') this.saves.remember(baseNameOf(file.path), source)
    })
  }

  /** As the parts of one puppet. */
  async openImages(images: readonly FolderFile[]): Promise<void> {
    const fetched = await this.fetch(images.map(({ path }) => path))
    if (!fetched) return
    // A puppet is named after the folder of its images.
    const above = folderOf(folderOf(images[0].path))
    await this.studio.files.open(fetched.map(({ file, path }) => chosenFile(file, path.slice(above.length))))
    this.store.setState({ chosen: null })
  }

  async add(file: FolderFile): Promise<void> {
    await this.using(file, (chosen) => this.studio.files.add([chosen]))
  }

  async retarget(file: FolderFile): Promise<void> {
    await this.using(file, (chosen) => this.studio.files.addMotions([chosen]))
  }

  /** Puts the model under an actor's rig and animation, as one undo step. */
  async reload(file: FolderFile, actorName: string): Promise<void> {
    const { editor, files } = this.studio
    await this.using(file, (chosen) =>
      files.withFiles([chosen], 'Reloading', async (given, reader) => {
        const { withModelReloaded } = await import('../project/reload-model.ts')
        const [model] = await reader.readFiles(given)
        editor.interrupt()
        const { project } = editor.state
        const { document, mismatches } = withModelReloaded(project.document, actorName, model, project.assets)
        project.commit(document)
        if (mismatches.length === 0) editor.tell('info', `${actorName} is reloaded, and everything matches.`)
        else
          editor.tell('warning', `${actorName} is reloaded. ${mismatches.join(' ')} Undo brings the old one back.`, {
            speaksOfUndo: true,
          })
      }),
    )
  }

  /** Fetches a file for `use`, and notes where any model that it brings in came from. */
  private async using(
    { path, kind }: FolderFile,
    use: (chosen: ChosenFile, source: FileVersion) => Promise<void>,
  ): Promise<void> {
    const { editor } = this.studio
    const [fetched] = (await this.fetch([path])) ?? []
    if (!fetched) return
    const sources = [{ path, version: fetched.version }]
    const readSideFile = sideFilesAmong(this.store.getState().files, path, async (sidePath) => {
      const { file, ...source } = await fetchFile(this.link, sidePath)
      sources.push(source)
      return new Uint8Array(await file.arrayBuffer())
    })
    const known = new Set(editor.state.document.actors.map(({ model }) => model))
    await use({ ...chosenFile(fetched.file), readSideFile }, sources[0])
    const added = editor.state.document.actors.filter(({ model }) => !known.has(model))
    if (kind === 'model' && added.length === 1) noteFiles(added[0].model, sources)
    this.store.setState({ chosen: null })
  }

  /** Null where that fails, or another fetch is under way. */
  private async fetch(paths: readonly string[]): Promise<(FileVersion & { file: File })[] | null> {
    if (this.isFetching) return null
    const { editor } = this.studio
    const fetched = []
    this.isFetching = true
    try {
      for (const path of paths) {
        editor.tell('info', `Fetching ${baseNameOf(path)}…`)
        fetched.push(await fetchFile(this.link, path))
      }
      return fetched
    } catch (error) {
      editor.tell('error', (error as Error).message)
      return null
    } finally {
      this.isFetching = false
    }
  }

  private tellOfChanges(): void {
    for (const { actor, file } of this.changed.filter(({ actor }) => !this.told.has(actor.model))) {
      this.told.add(actor.model)
      this.store.setState({ chosen: null })
      this.studio.editor.tell('info', `${baseNameOf(file.path)} has changed on disk. The Folder panel can reload it.`)
    }
  }
}
