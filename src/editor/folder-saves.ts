import { baseNameOf, safeFileName } from '../formats/file-name.ts'
import { folderOf, putFile } from '../link/folder-files.ts'
import type { Link } from '../link/link.ts'
import { noteFiles, recallFiles } from '../link/notes.ts'
import type { FileVersion } from '../link/protocol.ts'
import { remembered } from '../math/remembered.ts'
import type { OpenProject } from '../project/open-project.ts'
import type { FileHost } from './file-host.ts'
import type { FolderView } from './folder-view.ts'
import type { Notice } from './session.ts'
import type { Studio } from './studio.ts'

/** `name` is what the studio calls the file when it saves it, which its path may not be. */
type Saved = FileVersion & { name: string }

/** Saves into the linked folder. A project replaces only the files that it came from or wrote itself. */
export class FolderSaves {
  private readonly ofProject = new WeakMap<OpenProject, Map<string, Saved>>()
  private readonly studio: Studio
  private readonly link: Link
  private readonly view: FolderView
  private readonly download: FileHost['download']

  /** `download` is the browser's own, for when the folder cannot be written. */
  constructor(studio: Studio, link: Link, view: FolderView, download: FileHost['download']) {
    this.studio = studio
    this.link = link
    this.view = view
    this.download = download
  }

  async save(fileName: string, bytes: Uint8Array): Promise<Notice> {
    const { phase, folderName } = this.link.store.getState()
    if (phase === 'unpaired') return this.download(fileName, bytes)
    const name = safeFileName(fileName)
    const { project } = this.studio.editor.state
    const { at, files } = this.view.store.getState()
    const known = this.saves.get(name)
    const exists = (folder: string): boolean => folder === '' || files.some(({ path }) => path.startsWith(folder))
    const last = known && exists(folderOf(known.path)) ? known : undefined
    const wanted = last?.path ?? at + name
    try {
      if (phase === 'lost') throw new Error('The server does not answer.')
      const written = await putFile(this.link, wanted, bytes, last?.version)
      if (project === this.studio.editor.state.project) this.remember(name, written)
      const place = `${folderName ?? 'the folder'}/${written.path}`
      if (written.path === wanted) return { tone: 'info', text: `Saved as ${place}.` }
      const isChanged = last && files.some(({ path, version }) => path === wanted && version !== last.version)
      const why = isChanged ? 'was changed by someone else' : 'was already there'
      return { tone: 'warning', text: `Saved as ${place}. ${baseNameOf(wanted)} ${why}, and is left as it is.` }
    } catch (error) {
      const { text } = await this.download(fileName, bytes)
      return { tone: 'warning', text: `Not saved in the folder. ${(error as Error).message} ${text}` }
    }
  }

  /** From now on, the open project's saves of that name go to that file. */
  remember(fileName: string, { path, version }: FileVersion): void {
    const [name, { openId }] = [safeFileName(fileName), this.studio.shelf.store.getState()]
    this.saves.set(name, { name, path, version })
    if (openId) noteFiles(openId, [...this.saves.values()])
  }

  private get saves(): Map<string, Saved> {
    const { editor, shelf } = this.studio
    return remembered(this.ofProject, editor.state.project, () => {
      const noted = recallFiles(shelf.store.getState().openId ?? '') as Saved[]
      return new Map(noted.map((saved) => [saved.name, saved]))
    })
  }
}
