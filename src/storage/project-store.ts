// Reading the projects that are kept in the browser. `ProjectSlot` writes them.
import { assetIdsOf } from '../document/assets.ts'
import type { AssetId } from '../document/document.ts'
import { fromSaved } from '../document/saved-document.ts'
import type { StoredProject } from '../formats/project-file.ts'
import { allOf, type Reading, reading, type StoredSummary } from './database.ts'
import { isOfNewerVersion, type StoredTake, type TakeChunk } from './stored-take.ts'
import { watchingTakeLock } from './take-lock.ts'

/** A take whose tab died before it was stopped. */
export interface AbandonedTake extends StoredTake {
  base: StoredProject
  chunks: TakeChunk[]
}

export interface StoredWork extends StoredProject, StoredSummary {
  /** By another tab. */
  isBeingRecorded: boolean
  abandonedTake?: AbandonedTake
}

export function readStored(id: string): Promise<StoredWork | undefined> {
  return watchingTakeLock(id, async (isBeingRecorded) => {
    const transaction = await reading()
    const [summary, saved, take] = await Promise.all([
      transaction.objectStore('summaries').get(id),
      transaction.objectStore('documents').get(id),
      transaction.objectStore('takes').get(id),
    ])
    if (!summary) return undefined
    const work = { ...summary, ...(await withAssets(transaction, summary, saved)), isBeingRecorded }
    if (!take || isBeingRecorded) return work
    const chunks = await transaction.objectStore('takeChunks').getAll(allOf(id))
    if ([take, ...chunks].some(isOfNewerVersion))
      throw new Error(`${summary.name} has an unfinished take from a newer Bunraku, which this one cannot read.`)
    const base = await withAssets(transaction, summary, await transaction.objectStore('takeBases').get(id), work)
    return { ...work, abandonedTake: { ...take, base, chunks } }
  })
}

/** What `known` has is not read again. */
export async function withAssets(
  transaction: Reading,
  { id, name }: Pick<StoredSummary, 'id' | 'name'>,
  saved: unknown,
  known?: Pick<StoredProject, 'bytesOf'>,
): Promise<StoredProject> {
  const document = fromSaved(saved, name)
  const read = async (asset: AssetId) =>
    [asset, known?.bytesOf(asset) ?? (await transaction.objectStore('assets').get([id, asset]))] as const
  const bytes = new Map(await Promise.all(assetIdsOf(document).map(read)))
  return { document, bytesOf: (asset) => bytes.get(asset) }
}

/** One with a take to bring back, or else the one that was open last. Never one in the bin. */
export async function projectToResume(lastId?: string | null): Promise<string | undefined> {
  const takes = (await reading()).objectStore('takes')
  const [ids, records] = await Promise.all([takes.getAllKeys(), takes.getAll()])
  // One that cannot be read would stand in the way of the last project at every start.
  const withTakes = ids.filter((_, i) => !isOfNewerVersion(records[i]))
  for (const id of [...withTakes, ...(lastId ? [lastId] : [])]) {
    const summary = await (await reading()).objectStore('summaries').get(id)
    if (!summary || summary.binnedAt) continue
    if (id === lastId || (await watchingTakeLock(id, async (isBeingRecorded) => !isBeingRecorded))) return id
  }
  return undefined
}
