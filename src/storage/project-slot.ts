import { nanoid } from 'nanoid'
import { type Assets, assetIdsOf } from '../document/assets.ts'
import type { AssetId, ProjectDocument } from '../document/document.ts'
import { takeNamesOf } from '../document/queries.ts'
import { toSaved } from '../document/saved-document.ts'
import { allOf, type Changing, changing, type StoredSummary } from './database.ts'
import type { StoredWork } from './project-store.ts'
import type { StoredTake, TakeChunk } from './stored-take.ts'
import { holdTakeLock } from './take-lock.ts'

const VERSION_EVERY_MS = 5 * 60_000

export interface TakeWrite {
  /** The first, 0, takes the place of any take before. */
  index: number
  chunk: TakeChunk
  base: ProjectDocument
  /** Asked for only when the document is written, as it grows with the laps. */
  describe(): StoredTake
}

/**
 * One tab's hold on a stored project. The document, its assets and the take in progress change in one transaction,
 * so a span is always in the document or in the chunks, and never in both.
 */
export class ProjectSlot {
  readonly id: string
  /** Of the stored project, as this tab last read or wrote it. */
  revision: number
  private written: ProjectDocument | null
  /** The base of the stored take, if there is one and it is this tab's. */
  private takeBase: ProjectDocument | null
  /** Assets that this tab has stored, and that neither a version nor a take's base needs. */
  private unshared = new Set<AssetId>()
  private versionedAt = -Infinity
  private releaseLock: (() => void) | null = null

  /** With nothing stored, it is a new project. */
  constructor(stored: StoredWork | null) {
    this.id = stored?.id ?? nanoid()
    this.revision = stored?.revision ?? 0
    this.written = stored?.document ?? null
    this.takeBase = stored?.abandonedTake?.base.document ?? null
  }

  holds(document: ProjectDocument): boolean {
    return document === this.written
  }

  /** It is `refused`, and nothing is written, if another tab has changed the project or has a take in it. */
  async write(
    document: ProjectDocument,
    assets: Assets,
    take: TakeWrite | null,
    isRestore: boolean,
  ): Promise<'written' | 'versioned' | 'refused'> {
    const { id, written } = this
    const base = take?.base ?? null
    const isOnlyChunk = take !== null && take.index > 0 && document === written && base === this.takeBase
    const described = isOnlyChunk ? undefined : take?.describe()
    const isVersionDue = isRestore || Math.abs(Date.now() - this.versionedAt) > VERSION_EVERY_MS
    const version = document !== written && isVersionDue ? written : null
    const unshared = new Set(version || base ? [] : this.unshared)
    if (take) this.releaseLock ??= await holdTakeLock(id)

    const isWritten = await changing(async (transaction) => {
      const [summary, storedTake] = await Promise.all([
        transaction.objectStore('summaries').get(id),
        transaction.objectStore('takes').getKey(id),
      ])
      if ((summary?.revision ?? 0) !== this.revision || (storedTake && !this.takeBase)) return false
      if (storedTake && !take?.index) await this.eraseTake(transaction)
      if (take) await transaction.objectStore('takeChunks').put(take.chunk, [id, take.index])
      if (isOnlyChunk) return true
      if (described) await transaction.objectStore('takes').put(described, id)
      if (base && (base !== this.takeBase || take?.index === 0)) {
        await transaction.objectStore('takeBases').put(toSaved(base), id)
        await this.addAssets(transaction, base, assets)
      }
      if (version && summary) await this.addVersion(transaction, summary, version, assets, isRestore)
      if (document !== written) await this.putDocument(transaction, document, assets, unshared)
      const next = { id, name: document.name, savedAt: Date.now(), revision: this.revision + 1 }
      await transaction.objectStore('summaries').put(next, id)
      return true
    }).catch((error) => {
      if (!take) this.unlock()
      throw error
    })

    if (!take || !isWritten) this.unlock()
    if (!isWritten) return 'refused'
    if (!isOnlyChunk) this.revision++
    if (version) this.versionedAt = Date.now()
    this.written = document
    this.takeBase = base
    this.unshared = base ? new Set() : unshared
    return version ? 'versioned' : 'written'
  }

  private unlock(): void {
    this.releaseLock?.()
    this.releaseLock = null
  }

  private async eraseTake(transaction: Changing): Promise<void> {
    await Promise.all([
      transaction.objectStore('takes').delete(this.id),
      transaction.objectStore('takeBases').delete(this.id),
      transaction.objectStore('takeChunks').delete(allOf(this.id)),
    ])
  }

  /** Other assets that it has no more use for are left to `tidyVersions`. */
  private async putDocument(
    transaction: Changing,
    document: ProjectDocument,
    assets: Assets,
    unshared: Set<AssetId>,
  ): Promise<void> {
    const needed = new Set(assetIdsOf(document))
    const dropped = [...unshared].filter((asset) => !needed.has(asset))
    for (const asset of dropped) unshared.delete(asset)
    await Promise.all(dropped.map((asset) => transaction.objectStore('assets').delete([this.id, asset])))
    for (const asset of await this.addAssets(transaction, document, assets)) unshared.add(asset)
    await transaction.objectStore('documents').put(toSaved(document), this.id)
  }

  /** Gives those that were missing. What the stored document uses is known to be there, and is not looked up. */
  private async addAssets(transaction: Changing, document: ProjectDocument, assets: Assets): Promise<AssetId[]> {
    const store = transaction.objectStore('assets')
    const known = new Set(this.written ? assetIdsOf(this.written) : [])
    const unknown = assetIdsOf(document).filter((asset) => !known.has(asset))
    const keys = await Promise.all(unknown.map((asset) => store.getKey([this.id, asset])))
    const missing = unknown.filter((_, index) => !keys[index])
    await Promise.all(missing.map(async (asset) => store.put(assets.bytes(asset), [this.id, asset])))
    return missing
  }

  private async addVersion(
    transaction: Changing,
    { savedAt, revision }: StoredSummary,
    document: ProjectDocument,
    assets: Assets,
    isBeforeRestore: boolean,
  ): Promise<void> {
    const assetBytes = new Map(assetIdsOf(document).map((asset) => [asset, assets.bytes(asset).length]))
    const counts = { clipCount: document.clips.length, takeCount: document.clips.flatMap(takeNamesOf).length }
    const version = { savedAt, revision, ...counts, assetBytes, isBeforeRestore }
    await transaction.objectStore('versions').put(version, [this.id, revision])
    await transaction.objectStore('versionDocuments').put(toSaved(document), [this.id, revision])
  }
}
