import { assetIdsOf } from '../document/assets.ts'
import { kindOf } from '../link/file-kinds.ts'
import { type AssetBytes, assetsBeyond, type Frame, framesOf, parcelReader } from '../link/parcels.ts'
import { type Device, type DeviceMessage, deviceMessageSchema, type ServerMessage } from '../link/studio-protocol.ts'
import { FolderProjects } from './folder-projects.ts'
import { checkedState, type ProjectFolder, SharedProject } from './shared-project.ts'

/** Changes that follow each other within this are one write. */
const SAVE_DELAY_MS = 500
const RETRY_MS = 5000

export interface Wire {
  send(frame: Frame): void
  /** Whether much that was sent has yet to leave. */
  isBackedUp(): boolean
  close(): void
}

interface Member extends Pick<Device, 'id' | 'place' | 'isRecording'> {
  wire: Wire
  project: SharedProject | null
}

type Said<Type> = DeviceMessage & { type: Type }

/** Puts the changes to every shared project in one order, passes them on, and keeps the projects in the folder. */
export class Sequencer {
  private readonly folder: ProjectFolder
  private readonly members = new Set<Member>()
  private readonly projects: FolderProjects
  private queue: Promise<void> = Promise.resolve()
  private saveTimer: NodeJS.Timeout | undefined
  private lastId = 0

  constructor(folder: ProjectFolder) {
    this.folder = folder
    this.projects = new FolderProjects(folder)
  }

  /** Resolves once all that has been heard so far is dealt with. */
  get idle(): Promise<void> {
    return this.queue
  }

  /** A device that sends anything malformed is cut off. */
  connect(wire: Wire): { hear(frame: Frame): void; leave(): void } {
    const member: Member = { id: ++this.lastId, place: 'Desktop', isRecording: false, wire, project: null }
    const read = parcelReader()
    const hear = (frame: Frame): void => {
      try {
        const parcel = read(frame)
        if (!parcel) return
        const message = deviceMessageSchema.parse(parcel.message)
        if (message.type === 'presence') this.relay(member, message)
        else this.inTurn(() => this.answer(member, message, parcel.assets))
      } catch {
        wire.close()
      }
    }
    const leave = (): void =>
      this.inTurn(async () => {
        this.members.delete(member)
        this.announceDevices()
        await this.saveAll()
      })
    this.members.add(member)
    return { hear, leave }
  }

  /** Writes what has changed, without waiting for more. */
  save(): void {
    this.inTurn(() => this.saveAll())
  }

  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue.then(work)
  }

  private async answer(member: Member, message: DeviceMessage, assets: AssetBytes): Promise<void> {
    try {
      if (message.type === 'step') await this.step(member, message, assets)
      else if (message.type === 'save' && member.project) {
        member.project.isWorthSaving = true
        await member.project.lookAtFile(this.folder)
        if (member.project.needsSaving) await this.saveAll()
        else send(member, { type: 'disk', disk: member.project.disk })
      } else if (message.type === 'device') {
        Object.assign(member, message.device)
        this.announceDevices()
      } else if ('visit' in message) await this.visit(member, message, assets)
    } catch (error) {
      const problem = (error as Error).message
      send(
        member,
        'visit' in message ? { type: 'absent', visit: message.visit, problem } : { type: 'refused', problem },
      )
    }
  }

  private async visit(member: Member, message: Said<'fetch' | 'join' | 'start'>, assets: AssetBytes): Promise<void> {
    const { type, visit, path } = message
    if (type !== 'fetch') member.project = null
    const open = this.projects.openAt(path)
    if (open && this.membersOf(open).length > 0) await open.lookAtFile(this.folder)
    await this.saveAll()
    if (kindOf(path) !== 'project') throw new Error(`"${path}" is not a project.`)
    let project = type === 'start' && message.isNew ? undefined : await this.projects.find(path)
    const known = type === 'join' ? message.known : type === 'start' ? [...assets.keys()] : []
    if (!project && type === 'start') {
      const now = await checkedState(message.document, (id) => assets.get(id), message.marks)
      project = new SharedProject(await this.projects.freePathLike(path), now)
    }
    if (!project) return send(member, { type: 'absent', visit, problem: null })
    const { document, marks } = project.now
    const answer = { type: 'project', visit, marks, document, disk: project.disk } as const
    send(member, answer, assetsBeyond(known, document, project.now.assets))
    if (type === 'fetch') return
    member.project = project
    this.projects.open.add(project)
    this.announceDevices()
  }

  private async step(member: Member, { base, marks, patch }: Said<'step'>, assets: AssetBytes): Promise<void> {
    const { project } = member
    if (project?.mark !== base) return
    const known = assetIdsOf(project.now.document)
    await project.change(patch, assets, marks)
    const added = assetsBeyond(known, project.now.document, project.now.assets)
    for (const other of this.membersOf(project))
      if (other === member) send(member, { type: 'accepted' })
      else send(other, { type: 'step', marks, patch }, added)
    this.saveLater(SAVE_DELAY_MS)
  }

  private relay(member: Member, { presence }: Said<'presence'>): void {
    for (const other of this.membersOf(member.project))
      if (other !== member && !other.wire.isBackedUp()) send(other, { type: 'presence', id: member.id, presence })
  }

  private saveLater(milliseconds: number): void {
    this.saveTimer ??= setTimeout(() => this.save(), milliseconds).unref()
  }

  /** Also lets go of the projects that nobody is in. */
  private async saveAll(): Promise<void> {
    clearTimeout(this.saveTimer)
    this.saveTimer = undefined
    for (const project of this.projects.open) {
      if (project.needsSaving) {
        const { path } = project.disk
        await project.save(this.folder)
        for (const member of this.membersOf(project)) send(member, { type: 'disk', disk: project.disk })
        if (project.disk.path !== path) this.announceDevices()
      }
      if (this.membersOf(project).length === 0) this.projects.open.delete(project)
      else if (project.disk.problem) this.saveLater(RETRY_MS)
    }
  }

  private membersOf(project: SharedProject | null): Member[] {
    return [...this.members].filter((member) => project !== null && member.project === project)
  }

  private announceDevices(): void {
    const all = [...this.members].map(({ id, place, isRecording, project }) => {
      return { id, place, isRecording, path: project?.disk.path ?? null }
    })
    for (const member of this.members)
      send(member, { type: 'devices', devices: all.filter(({ id }) => id !== member.id) })
  }
}

function send({ wire }: Member, message: ServerMessage, assets?: AssetBytes): void {
  for (const frame of framesOf(message, assets)) wire.send(frame)
}
