// Projects kept in the browser. A document and its assets are written in one transaction, so a save is whole or absent.
import { type Assets, assetsUsedBy } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { fromSaved, toSaved } from '../document/saved-document.ts'
import type { StoredProject } from '../formats/project-file.ts'
import { database, type StoredSummary } from './database.ts'

const STORES = ['summaries', 'documents', 'assets'] as const
const assetsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []])

/** The latest first. */
export async function listStored(): Promise<StoredSummary[]> {
  return (await (await database()).getAll('summaries')).sort((a, b) => b.savedAt - a.savedAt)
}

export async function readStored(id: string): Promise<(StoredProject & StoredSummary) | undefined> {
  const transaction = (await database()).transaction(STORES)
  const [summary, saved, keys, files] = await Promise.all([
    transaction.objectStore('summaries').get(id),
    transaction.objectStore('documents').get(id),
    transaction.objectStore('assets').getAllKeys(assetsOf(id)),
    transaction.objectStore('assets').getAll(assetsOf(id)),
  ])
  if (!summary) return undefined
  const bytes = new Map(keys.map(([, asset], i) => [asset, files[i]]))
  return { ...summary, document: fromSaved(saved, summary.name), bytesOf: (asset) => bytes.get(asset) }
}

/** Writes the revision after `revision`. Answers false, and writes nothing, if that is no longer the stored one. */
export async function writeStored(
  { id, revision }: Pick<StoredSummary, 'id' | 'revision'>,
  document: ProjectDocument,
  assets: Assets,
): Promise<boolean> {
  const transaction = (await database()).transaction(STORES, 'readwrite')
  const write = async (): Promise<boolean> => {
    const [summaries, files] = [transaction.objectStore('summaries'), transaction.objectStore('assets')]
    const stored = await summaries.get(id)
    if (stored && stored.revision !== revision) return false
    const present = new Set((await files.getAllKeys(assetsOf(id))).map(([, asset]) => asset))
    const needed = new Set(Object.values(assetsUsedBy(document)).flat())
    await Promise.all([
      ...[...needed].filter((asset) => !present.has(asset)).map((asset) => files.put(assets.bytes(asset), [id, asset])),
      ...[...present].filter((asset) => !needed.has(asset)).map((asset) => files.delete([id, asset])),
      transaction.objectStore('documents').put(toSaved(document), id),
      summaries.put({ id, name: document.name, savedAt: Date.now(), revision: revision + 1 }, id),
    ])
    return true
  }
  const [wasWritten] = await Promise.all([write(), transaction.done])
  return wasWritten
}

export async function removeStored(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite')
  await Promise.all([
    transaction.objectStore('summaries').delete(id),
    transaction.objectStore('documents').delete(id),
    transaction.objectStore('assets').delete(assetsOf(id)),
    transaction.done,
  ])
}
