import { createStore } from 'zustand/vanilla'
import { baseNameOf } from '../formats/file-name.ts'
import { addAssets } from '../link/add-assets.ts'
import type { ReplicaEvent } from '../link/lineage.ts'
import { type HeldCopy, noteLineage } from '../link/lineage-notes.ts'
import type { Link } from '../link/link.ts'
import type { Parcel } from '../link/parcels.ts'
import { isSame } from '../link/patch.ts'
import { Replica } from '../link/replica.ts'
import { StudioLine } from '../link/studio-line.ts'
import type { ServerMessage } from '../link/studio-protocol.ts'
import { Company } from './company.ts'
import { Joining } from './joining.ts'
import { diskStateOf, type SharingState } from './sharing-state.ts'
import type { Studio } from './studio.ts'
import { Waits } from './waits.ts'

/** A drag changes the document on every move, and is sent no oftener than this. */
const STEP_MS = 200
const MOST_REOPENING_MS = 8000

/** Keeps the open project one with the server's, and so with the folder and every device that is in it. */
export class Sharing {
  readonly store = createStore<SharingState>(() => ({ path: '', disk: 'away', problem: null, keptApart: null }))
  readonly line: StudioLine
  readonly company: Company
  readonly joining: Joining
  private readonly studio: Studio
  private replica: Replica | null = null
  private hasJustConnected = false
  private queue = Promise.resolve()
  private timer: ReturnType<typeof setTimeout> | undefined
  private readonly waits = new Waits(() => this.updateSoon())

  constructor(studio: Studio, link: Link) {
    const { editor, shelf } = studio
    this.studio = studio
    this.line = new StudioLine(link, {
      opened: () => {
        this.hasJustConnected = true
        this.company.introduce()
      },
      closed: (refusal) => {
        this.replica?.leave(refusal)
        this.company.meet([])
        this.update()
      },
      hear: (parcel) => this.hear(parcel),
    })
    this.company = new Company(studio, this)
    this.joining = new Joining(studio, this)
    editor.session.subscribe((now, before) => {
      if (now.project !== before.project) {
        this.replica?.push()
        this.replica?.leave()
        this.replica = null
        this.store.setState({ keptApart: null })
        // The shelf says which stored project this is only afterwards.
        queueMicrotask(() => this.join())
      } else if (now.document !== before.document) this.updateSoon()
    })
    shelf.store.subscribe(({ saving }) => saving === 'saved' && this.updateSoon())
    this.join()
  }

  /** Null until the server has given the open project its name. */
  get path(): string | null {
    const lineage = this.replica?.lineage
    return lineage && !lineage.isNew ? lineage.path : null
  }

  get heldCopy(): HeldCopy {
    const { editor, shelf } = this.studio
    return {
      id: shelf.store.getState().openId ?? '',
      revision: shelf.autosave.revision,
      document: editor.state.document,
    }
  }

  /** Whether something is in hand, which nobody else's change may move. */
  get isBusy(): boolean {
    const { editor, sheet } = this.studio
    return editor.grabs.all.length > 0 || Boolean(sheet.state.held)
  }

  /** Resolves once the file holds the open project, or with false, once it is clear that it will not. */
  async save(): Promise<boolean> {
    const { replica } = this
    if (!replica) return false
    const givesUpAt = performance.now() + MOST_REOPENING_MS
    await this.waits.until(() => !this.line.isAboutToOpen || performance.now() > givesUpAt)
    if (replica !== this.replica) return false
    // Whatever stopped it before may have been put right.
    if (replica.phase === 'away') this.inTurn(async () => this.join())
    await this.queue
    await this.waits.until(() => replica.phase === 'live' || replica.phase === 'away')
    replica.save()
    const isDecided = (): boolean => !replica.awaitsDisk && (replica.isOnDisk || replica.problem !== null)
    await this.waits.until(() => replica.phase === 'away' || isDecided())
    return replica.isOnDisk && replica.phase === 'live'
  }

  private join(): void {
    this.replica ??= this.newReplica()
    try {
      if (this.line.isOpen && this.replica.phase === 'away') this.replica.join()
    } catch (error) {
      this.replica.leave((error as Error).message)
    }
    this.update()
  }

  private newReplica(): Replica {
    const { project } = this.studio.editor.state
    return new Replica(project, this.joining.lineageOfOpen(), {
      send: (message, assets) => this.line.send(message, assets),
      addAssets: (document, arrived) =>
        addAssets(project.assets, document, arrived, (name, bytes) => {
          const reader = this.studio.files.jobs.quietReader()
          return reader.readModel(name, bytes).finally(reader.stop)
        }),
      untilFree: () => this.waits.until(() => !this.isBusy),
      report: (event) => this.report(event),
    })
  }

  private hear(parcel: Parcel<ServerMessage>): void {
    const { message } = parcel
    if (message.type === 'presence') this.company.hear(message.id, message.presence)
    else if (message.type === 'devices') {
      const before = this.company.store.getState().devices
      this.company.meet(message.devices)
      const moved = this.joining.follow(message.devices, before)
      // A device that goes where the others are need not share what it opened on.
      if (this.hasJustConnected) void moved.then(() => this.inTurn(async () => this.join()))
      this.hasJustConnected = false
    } else this.inTurn(async () => this.replica?.receive(parcel))
  }

  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch(({ message }) => this.replica?.leave(message))
      .then(() => this.update())
  }

  private report(event: ReplicaEvent): void {
    const { editor } = this.studio
    const path = this.replica?.lineage.path ?? ''
    if (event.type === 'undoRefused')
      editor.tell('warning', 'That step is skipped, as another device has changed the same thing since.')
    else if (event.type === 'keptApart') {
      const why = event.problem ?? `${baseNameOf(event.from)} was changed elsewhere too.`
      const keptApart = `${why} Both versions are kept: yours is now ${baseNameOf(path)}.`
      this.store.setState({ keptApart })
      editor.tell('warning', keptApart)
    } else {
      this.joining.forgetLineage()
      this.replica = null
      this.store.setState({ disk: 'failed', problem: `${baseNameOf(path)} has changed on disk.` })
      void this.joining.open(
        path,
        `${baseNameOf(path)} has changed on disk. The earlier version stays in this browser.`,
      )
    }
  }

  private updateSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined
      this.replica?.push()
      this.update()
    }, STEP_MS)
  }

  private update(): void {
    this.waits.check()
    const { replica, store } = this
    if (!replica) return
    const { lineage, problem } = replica
    const { openId, saving } = this.studio.shelf.store.getState()
    if (openId && saving === 'saved') noteLineage(this.heldCopy, lineage)
    if (replica.hasUnsent) this.updateSoon()
    const now = { ...store.getState(), path: lineage.path, disk: diskStateOf(replica), problem }
    if (problem && problem !== store.getState().problem)
      this.studio.editor.tell('error', `Not saved in the folder. ${problem} Your work is kept in this browser.`)
    if (!isSame(now, store.getState())) store.setState(now)
    this.company.regroup()
  }
}
