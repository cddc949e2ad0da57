import { assetIdsOf } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import type { OpenProject } from '../project/open-project.ts'
import { type Lineage, newMark, type ReplicaEvent } from './lineage.ts'
import { isSameWork, mergeDocuments, showingClipOf } from './merge.ts'
import { type AssetBytes, assetsBeyond, type Parcel } from './parcels.ts'
import { patchBetween, patched } from './patch.ts'
import { type DeviceMessage, type DiskState, MOST_MARKS, type ServerMessage } from './studio-protocol.ts'

export interface ReplicaHost {
  /** It throws at what cannot be sent. */
  send(message: DeviceMessage, assets?: AssetBytes): void
  /** Adds to the project's assets what the document needs. */
  addAssets(document: ProjectDocument, assets: AssetBytes): Promise<void>
  /** Resolves once the document may change under the person. */
  untilFree(): Promise<void>
  report(event: ReplicaEvent): void
}

/** One device's copy of a shared project. Its own changes show at once, and go to the server one step at a time. */
export class Replica {
  readonly project: OpenProject
  phase: 'away' | 'joining' | 'catchingUp' | 'live' = 'away'
  /** Why the latest work cannot reach the disk. */
  problem: string | null = null
  /** Whether the server has yet to answer `save`. */
  awaitsDisk = false
  private readonly host: ReplicaHost
  private known: Lineage
  /** The document of the last mark. */
  private agreed: ProjectDocument
  private sent: { mark: string; document: ProjectDocument } | null = null
  private refused: ProjectDocument | null = null
  private visit = ''

  constructor(project: OpenProject, lineage: Lineage, host: ReplicaHost) {
    this.project = project
    this.known = lineage
    this.host = host
    this.agreed = project.document
  }

  /** Of the document as it is now. */
  get lineage(): Lineage {
    const { sent, known } = this
    const isChanged = !isSameWork(sent?.document ?? this.agreed, this.project.document)
    const marks = [...known.marks, ...(sent ? [sent.mark] : []), ...(isChanged ? [newMark()] : [])]
    return { ...known, marks: marks.slice(-MOST_MARKS) }
  }

  get isOnDisk(): boolean {
    const { marks, savedMark } = this.lineage
    return marks.at(-1) === savedMark
  }

  /** Whether `push` would send anything now. */
  get hasUnsent(): boolean {
    const { document } = this.project
    return this.phase === 'live' && !this.sent && document !== this.refused && !isSameWork(this.agreed, document)
  }

  join(): void {
    this.markDocument()
    if (this.known.isNew) this.start()
    else this.ask({ type: 'join', visit: newMark(), path: this.known.path, known: assetIdsOf(this.agreed) })
  }

  leave(problem = this.problem): void {
    this.phase = 'away'
    this.problem = problem
  }

  /** Sends what has changed, unless a step is on its way. */
  push(): void {
    const { document } = this.project
    if (this.refused && isSameWork(this.agreed, document)) [this.refused, this.problem] = [null, null]
    if (!this.hasUnsent) return
    this.sent = { mark: newMark(), document }
    try {
      this.sendStep(this.agreed, this.known.marks.at(-1) as string, [this.sent.mark], document)
    } catch (error) {
      this.noteRefusal((error as Error).message)
    }
  }

  /** Only the server can tell whether the file is still as it was written. */
  save(): void {
    if (this.phase !== 'live') return
    this.push()
    this.awaitsDisk = true
    this.host.send({ type: 'save' })
  }

  /** Each must be done before the next is given. */
  async receive({ message, assets }: Parcel<ServerMessage>): Promise<void> {
    if (this.phase === 'away') return
    if (this.phase === 'joining') {
      if (message.type === 'project' && message.visit === this.visit) await this.meet(message, assets)
      if (message.type === 'absent' && message.visit === this.visit) this.bringBack(message.problem)
    } else if (message.type === 'step') await this.takeStep(message, assets)
    else if (message.type === 'disk') {
      const from = this.known.path
      this.noteDisk(message.disk)
      if (message.disk.path !== from) this.host.report({ type: 'keptApart', from, problem: null })
    } else if (message.type === 'accepted') {
      if (this.sent) this.agree(this.sent.document, [...this.known.marks, this.sent.mark])
      if (this.refused) [this.refused, this.problem] = [null, null]
      this.phase = 'live'
    } else if (message.type === 'refused') {
      this.noteRefusal(message.problem)
      if (this.phase === 'catchingUp') this.leave()
    }
  }

  private async meet(server: ServerMessage & { type: 'project' }, assets: AssetBytes): Promise<void> {
    const head = server.marks.at(-1) as string
    await this.host.addAssets(server.document, assets)
    if (!this.known.marks.includes(head)) await this.host.untilFree()
    if (this.phase === 'away') return
    const wasWork = this.known.savedMark !== null || this.known.marks.length > 1
    this.markDocument()
    const [{ marks, savedMark, untold }, mine] = [this.known, this.agreed]
    const theirs = patched(mine, patchBetween(mine, server.document))
    if (server.marks.includes(marks.at(-1) as string) || isSameWork(mine, theirs)) {
      this.agree(theirs, server.marks)
      this.phase = 'live'
      this.show(showingClipOf(mine, theirs))
    } else if (marks.includes(head)) {
      this.phase = 'catchingUp'
      this.sendStep(theirs, head, marks.slice(marks.indexOf(head) + 1), mine)
    } else if (marks.at(-1) === savedMark) {
      this.leave()
      return this.host.report({ type: 'replaced' })
    } else return marks.length > 1 ? this.keepApart(null) : this.startAnew(marks)
    this.noteDisk(server.disk)
    if (wasWork && server.disk.savedMark === null) this.host.send({ type: 'save' })
    if (untold) this.host.report(untold)
  }

  private async takeStep({ marks, patch }: ServerMessage & { type: 'step' }, assets: AssetBytes): Promise<void> {
    if (this.phase === 'catchingUp') return this.join()
    const theirs = patched(this.agreed, patch)
    await this.host.addAssets(theirs, assets)
    await this.host.untilFree()
    if (this.phase === 'away') return
    const merged = mergeDocuments(this.agreed, this.project.document, theirs, this.project.assets)
    if (!merged) return this.keepApart(null)
    // Any step of this device's came second, and was ignored.
    this.agree(theirs, [...this.known.marks, ...marks])
    this.show(merged)
  }

  private show(document: ProjectDocument): void {
    if (isSameWork(document, this.project.document)) return
    this.project.takeIn(document, {
      merge: (base, mine, theirs) => mergeDocuments(base, mine, theirs, this.project.assets),
      refuse: () => this.host.report({ type: 'undoRefused' }),
    })
  }

  private bringBack(problem: string | null): void {
    if (problem === null) this.start()
    else if (!this.known.isNew) this.keepApart(problem)
    else this.leave(problem)
  }

  private keepApart(problem: string | null): void {
    this.known = { ...this.known, untold: { type: 'keptApart', from: this.known.path, problem } }
    this.startAnew([newMark(), newMark()])
  }

  private startAnew(marks: string[]): void {
    this.agree(this.project.document, marks)
    this.known = { ...this.known, isNew: true, savedMark: null }
    this.start()
  }

  private start(): void {
    const [{ path, isNew, marks }, document] = [this.known, this.agreed]
    const assets = assetsBeyond([], document, this.project.assets)
    this.ask({ type: 'start', visit: newMark(), path, isNew, marks, document }, assets)
  }

  private ask(message: DeviceMessage & { visit: string }, assets?: AssetBytes): void {
    ;[this.phase, this.visit, this.refused] = ['joining', message.visit, null]
    this.host.send(message, assets)
  }

  private sendStep(from: ProjectDocument, base: string, marks: string[], to: ProjectDocument): void {
    const assets = assetsBeyond(assetIdsOf(from), to, this.project.assets)
    this.host.send({ type: 'step', base, marks, patch: patchBetween(from, to) }, assets)
  }

  /** A step that got no answer may have reached others, so it keeps its mark. */
  private markDocument(): void {
    this.agree(this.project.document, this.lineage.marks)
  }

  private agree(document: ProjectDocument, marks: string[]): void {
    // The server does not send again what this has.
    this.project.assets.claimFor(document)
    ;[this.agreed, this.sent] = [document, null]
    this.known = { ...this.known, marks: marks.slice(-MOST_MARKS) }
  }

  /** That document is not sent again, but the next change is. */
  private noteRefusal(problem: string): void {
    ;[this.refused, this.sent, this.problem] = [this.sent?.document ?? null, null, problem]
  }

  /** The server never falls back behind its file, so earlier marks are of no more use. */
  private noteDisk({ path, savedMark, problem }: DiskState): void {
    const { marks } = this.known
    this.known = { path, savedMark, isNew: false, marks: marks.slice(Math.max(marks.indexOf(savedMark ?? ''), 0)) }
    this.awaitsDisk = false
    if (!this.refused) this.problem = problem
  }
}
