import { createHash } from 'node:crypto'
import { type Assets, assetIdsOf } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { documentSchema } from '../document/document-schema.ts'
import { parseOrExplain } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import { readProjectFile, type StoredProject, writeProjectFile } from '../formats/project-file.ts'
import { type AssetBytes, idSchema } from '../link/parcels.ts'
import { type Fields, type Patch, patched } from '../link/patch.ts'
import { type DiskState, MOST_MARKS, marksSchema } from '../link/studio-protocol.ts'
import { remembered } from '../math/remembered.ts'
import { readAssets } from '../project/read-assets.ts'
import type { Folder } from './folder.ts'

export type ProjectFolder = Pick<Folder, 'find' | 'hasPlaceFor' | 'read' | 'write'>

interface CheckedState {
  document: ProjectDocument
  assets: Assets
  marks: string[]
}

const models = new WeakMap<Uint8Array, ReturnType<typeof readModel>>()
const readOnce: typeof readModel = (name, bytes) => remembered(models, bytes, () => readModel(name, bytes))

/** It passes only if it would open from a file. The document is kept as it came, so that every copy is the same. */
export async function checkedState(
  given: unknown,
  bytesOf: StoredProject['bytesOf'],
  marks: string[],
): Promise<CheckedState> {
  const document = parseOrExplain(documentSchema, given, 'The project is malformed')
  const ids = assetIdsOf(document).map((id) => parseOrExplain(idSchema, id, 'An asset is misnamed'))
  if (ids.reduce((sum, id) => sum + (bytesOf(id)?.length ?? 0), 0) > LIMITS.projectBytes)
    throw new Error(`The project is larger than the limit of ${LIMITS.projectBytes / 2 ** 20} MiB.`)
  const assets = await readAssets({ document, bytesOf }, 'The project', readOnce)
  if (lacksFields(given, document)) throw new Error('The project is malformed: a field is missing.')
  return { document: given as ProjectDocument, assets, marks: marks.slice(-MOST_MARKS) }
}

/** The schema fills in what old files lack, but other devices would be sent the document without it. */
function lacksFields(given: unknown, whole: unknown): boolean {
  if (typeof whole !== 'object' || whole === null) return given === undefined && whole !== undefined
  return (
    given === undefined || Object.entries(whole).some(([name, value]) => lacksFields((given as Fields)[name], value))
  )
}

/** The server's copy of a project that devices share, and its file. */
export class SharedProject {
  now: CheckedState
  disk: DiskState
  /** A model that is only looked at gets no file. */
  isWorthSaving = false
  private version: string | undefined

  constructor(path: string, now: CheckedState) {
    this.now = now
    this.disk = { path, savedMark: null, problem: null }
  }

  static async read(folder: ProjectFolder, path: string): Promise<SharedProject> {
    const { file, version } = await folder.read(path)
    const stored = readProjectFile(path, await file.readFile().finally(() => file.close()))
    // A file that was written elsewhere gets the same mark each time that it is read.
    const marks = marksSchema.safeParse(stored.marks).data ?? [
      createHash('sha256').update(JSON.stringify(stored.document)).digest('base64url'),
    ]
    const project = new SharedProject(path, await checkedState(stored.document, stored.bytesOf, marks))
    project.disk.savedMark = project.mark
    project.version = version
    return project
  }

  get mark(): string {
    return this.now.marks.at(-1) as string
  }

  get needsSaving(): boolean {
    return this.isWorthSaving && this.disk.savedMark !== this.mark
  }

  /** All or none. An asset that it has is never replaced. */
  async change(patch: Patch | null, arrived: AssetBytes, marks: string[]): Promise<void> {
    const { document, assets } = this.now
    const bytesOf = (id: string) => (assets.has(id) ? assets.bytes(id) : arrived.get(id))
    this.now = await checkedState(patched(document, patch), bytesOf, [...this.now.marks, ...marks])
    this.isWorthSaving = true
  }

  /** A file that something else has changed or removed no longer holds the project. */
  async lookAtFile(folder: ProjectFolder): Promise<void> {
    const found = await folder.find(this.disk.path).catch(() => undefined)
    if (this.version === undefined || found?.version === this.version) return
    this.disk = { ...this.disk, savedMark: null }
    this.isWorthSaving = true
  }

  /** If something else has changed the file, that is left as it is, and the project goes on under a new path. */
  async save(folder: ProjectFolder): Promise<void> {
    const [{ document, assets, marks }, savedMark] = [this.now, this.mark]
    try {
      const { path, version } = await folder.write(
        this.disk.path,
        writeProjectFile(document, assets, marks),
        this.version,
      )
      this.version = version
      this.disk = { path, savedMark, problem: null }
    } catch (error) {
      this.disk = { ...this.disk, problem: (error as Error).message }
    }
  }
}
