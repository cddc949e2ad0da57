import { baseNameOf, safeFileName } from '../formats/file-name.ts'
import { type Lineage, newMark } from '../link/lineage.ts'
import { noteLineage, recallLineage, storedCopyOf } from '../link/lineage-notes.ts'
import type { Device } from '../link/studio-protocol.ts'
import { openStored } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { unbinStored } from '../storage/catalogue.ts'
import type { Sharing } from './sharing.ts'
import type { Studio } from './studio.ts'

/** A file's name holds 255 bytes, and a letter may take four. */
const MOST_NAME_LETTERS = 60

/** Which shared project this device is in. It goes where the others are, unless it has work of its own in hand. */
export class Joining {
  /** Of projects that came from the server, and are not in the browser's notes yet. */
  private readonly fetched = new WeakMap<OpenProject, Lineage>()
  private readonly studio: Studio
  private readonly sharing: Sharing
  /** What the page opened on, which nobody chose. Null once the others have been seen. */
  private unchosen: OpenProject | null

  constructor(studio: Studio, sharing: Sharing) {
    this.studio = studio
    this.sharing = sharing
    this.unchosen = studio.editor.state.project
  }

  /** Where the open project stands with the server. One that has never been shared asks for a path by its name. */
  lineageOfOpen(): Lineage {
    const { editor, folder } = this.studio
    const { project, document } = editor.state
    const known = this.fetched.get(project) ?? recallLineage(this.sharing.heldCopy)
    if (known) return known
    const stem = [...safeFileName(document.name)].slice(0, MOST_NAME_LETTERS).join('')
    const marks = project.history.canUndo ? [newMark(), newMark()] : [newMark()]
    return { path: `${folder?.store.getState().at ?? ''}${stem}.bunraku`, marks, savedMark: null, isNew: true }
  }

  /** The open project is then no longer shared. */
  forgetLineage(): void {
    noteLineage(this.sharing.heldCopy, null)
    this.fetched.delete(this.studio.editor.state.project)
  }

  /** The project that was open stays in the browser. Whatever fails is shown as a notice. */
  async open(path: string, news?: string, isStillWanted = (): boolean => true): Promise<void> {
    const { editor, shelf, files, projectFiles } = this.studio
    const [name, before] = [baseNameOf(path), editor.state.project]
    if (path === this.sharing.path && !news) return editor.tell('info', `${name} is open already.`)
    const mayLeave = (): boolean => editor.state.project === before && isStillWanted()
    editor.tell('info', `Fetching ${name}…`)
    const reader = files.jobs.quietReader()
    try {
      const { message, assets } = await this.sharing.line.fetch(path)
      const { document, marks, disk } = message
      // That copy may hold work that has yet to reach the server.
      const storedId = storedCopyOf(path, marks)
      // It may be in the bin, which would erase it. If it has been erased, the server's is opened.
      if (storedId && mayLeave()) await unbinStored(storedId).catch(() => {})
      if (storedId && mayLeave()) await projectFiles.openShelved(storedId)
      if (editor.state.project === before) {
        const project = await openStored({ document, bytesOf: (id) => assets.get(id) }, name, reader.readModel)
        if (mayLeave()) await shelf.settle()
        if (editor.state.project !== before) return
        if (!isStillWanted()) return editor.tell('info', `The Studio panel can join ${name}.`)
        this.fetched.set(project, { path, marks, savedMark: disk.savedMark, isNew: false })
        void shelf.show({ project, stored: null }).save()
      }
      if (news) editor.tell('info', news)
    } catch (error) {
      editor.tell('error', (error as Error).message)
    } finally {
      reader.stop()
    }
  }

  async follow(devices: readonly Device[], before: readonly Device[]): Promise<void> {
    const { editor } = this.studio
    const { path } = this.sharing
    const isArrival = this.unchosen === editor.state.project
    this.unchosen = null
    const pathBefore = ({ id }: Device) => before.find((device) => device.id === id)?.path
    const moved = devices.filter((device) => device.path !== null && device.path !== pathBefore(device))
    const other = moved.find(({ isRecording }) => isRecording) ?? moved.at(-1)
    if (!other?.path) return
    const [who, name] = [`A ${other.place.toLowerCase()}`, baseNameOf(other.path)]
    const isAlone = path === null || !devices.some((device) => device.path === path)
    if (
      isAlone &&
      (isArrival ? this.hasNothingUnsent : path !== null && pathBefore(other) === path) &&
      this.isOnlyWatching
    ) {
      const news = `You have joined the ${other.place.toLowerCase()} in ${name}.`
      await this.open(other.path, news, () => this.isOnlyWatching)
      // They may have gone on while that was fetched.
      if (this.sharing.path === other.path) await this.follow(this.sharing.company.store.getState().devices, devices)
      return
    }
    // The status line says this too, so it need not take a warning's place.
    if ((editor.state.notice?.tone ?? 'info') !== 'info') return
    if (other.path === path) editor.tell('info', `${who} is in this project with you.`)
    else if (isAlone) editor.tell('info', `${who} has ${name} open. The Studio panel can join it.`)
  }

  private get isOnlyWatching(): boolean {
    const { project, transport } = this.studio.editor.state
    return !project.history.canUndo && !project.history.canRedo && transport === 'paused' && !this.sharing.isBusy
  }

  private get hasNothingUnsent(): boolean {
    const lineage = recallLineage(this.sharing.heldCopy)
    return !lineage || lineage.marks.length === 1
  }
}
