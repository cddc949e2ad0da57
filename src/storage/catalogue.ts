// What is done to stored projects without opening them.

import { nanoid } from 'nanoid'
import { assetIdsOf } from '../document/assets.ts'
import { fromSaved, toSaved } from '../document/saved-document.ts'
import type { Stroke } from '../document/saved-pose.ts'
import {
  allOf,
  type Changing,
  changing,
  database,
  LIST_STORES,
  reading,
  SINGLE_STORES,
  type StoredSummary,
} from './database.ts'
import { watchingTakeLock } from './take-lock.ts'

export const DAYS_IN_BIN = 30

export interface Listed extends StoredSummary {
  /** It may be of an earlier revision. */
  sketch?: { revision: number; strokes: Stroke[] }
}

/** The latest first. */
export async function listStored(): Promise<Listed[]> {
  const transaction = await reading()
  const summaries = await transaction.objectStore('summaries').getAll()
  const sketches = await Promise.all(summaries.map(({ id }) => transaction.objectStore('sketches').get(id)))
  return summaries.map((summary, i) => ({ ...summary, sketch: sketches[i] })).sort((a, b) => b.savedAt - a.savedAt)
}

export async function writeSketch(id: string, sketch: NonNullable<Listed['sketch']>): Promise<void> {
  await (await database()).put('sketches', sketch, id)
}

export function renameStored(id: string, name: string): Promise<void> {
  return withProject(id, async (transaction, summary) => {
    const document = fromSaved(await transaction.objectStore('documents').get(id), summary.name)
    await transaction.objectStore('documents').put(toSaved({ ...document, name }), id)
    await transaction.objectStore('summaries').put({ ...summary, name, revision: summary.revision + 1 }, id)
  })
}

/** Gives the copy's id. It has none of the earlier versions. */
export function duplicateStored(id: string, name: string): Promise<string> {
  return withProject(id, async (transaction, summary) => {
    const [copy, assets] = [nanoid(), transaction.objectStore('assets')]
    const document = fromSaved(await transaction.objectStore('documents').get(id), summary.name)
    for (const asset of assetIdsOf(document)) {
      const bytes = await assets.get([id, asset])
      if (bytes) await assets.put(bytes, [copy, asset])
    }
    await transaction.objectStore('documents').put(toSaved({ ...document, name }), copy)
    await transaction.objectStore('summaries').put({ id: copy, name, savedAt: Date.now(), revision: 1 }, copy)
    return copy
  })
}

/** What has been in the bin for long makes way. */
export function binStored(id: string): Promise<void> {
  return withProject(id, async (transaction, summary) => {
    const [summaries, now] = [transaction.objectStore('summaries'), Date.now()]
    for (const { id: other, binnedAt = now } of await summaries.getAll())
      if (other !== id && now - binnedAt > DAYS_IN_BIN * 86_400_000) await erase(transaction, other)
    await summaries.put({ ...summary, binnedAt: now }, id)
  })
}

export function unbinStored(id: string): Promise<void> {
  return withProject(id, async (transaction, { binnedAt, ...summary }) => {
    await transaction.objectStore('summaries').put(summary, id)
  })
}

/** It works when storage is full. */
export function eraseStored(id: string): Promise<void> {
  return withProject(id, (transaction) => erase(transaction, id))
}

/** What another tab has taken out of the bin meanwhile is spared. */
export function emptyStoredBin(ids: readonly string[]): Promise<void> {
  return changing(async (transaction) => {
    for (const id of ids)
      if ((await transaction.objectStore('summaries').get(id))?.binnedAt) await erase(transaction, id)
  })
}

async function erase(transaction: Changing, id: string): Promise<void> {
  await Promise.all([
    ...SINGLE_STORES.map((store) => transaction.objectStore(store).delete(id)),
    ...LIST_STORES.map((store) => transaction.objectStore(store).delete(allOf(id))),
  ])
}

function withProject<Result>(
  id: string,
  work: (transaction: Changing, summary: StoredSummary) => Promise<Result>,
): Promise<Result> {
  return watchingTakeLock(id, (isBeingRecorded) =>
    changing(async (transaction) => {
      const summary = await transaction.objectStore('summaries').get(id)
      if (!summary) throw new Error('That project is no longer in this browser.')
      if (isBeingRecorded) throw new Error(`A take is being recorded into ${summary.name}. Stop it first.`)
      return work(transaction, summary)
    }),
  )
}
