import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb'
import type { AssetId } from '../document/document.ts'
import type { MotionLayer } from '../document/motion-layer.ts'
import type { SavedDocument } from '../document/saved-document.ts'
import type { SavedPose, Stroke } from '../document/saved-pose.ts'
import type { StoredTake, TakeChunk } from './stored-take.ts'

export interface StoredSummary {
  id: string
  name: string
  /** Milliseconds since 1970. */
  savedAt: number
  /** Counts the saves, so that a tab can tell when another has written in between. */
  revision: number
  /** When it was put in the bin, if it is there. */
  binnedAt?: number
}

/** An earlier state of a project. It shares the project's assets. */
export interface StoredVersion extends Pick<StoredSummary, 'savedAt' | 'revision'> {
  clipCount: number
  takeCount: number
  assetBytes: Map<AssetId, number>
  /** It is the work that another version was restored over. */
  isBeforeRestore: boolean
}

/** What is remembered between visits, apart from the projects. */
export interface Preferences {
  /** The stored project to open with the page. Without one, the page opens on the mannequin. */
  projectId: string | null
  lessonsLearnt: string[]
  comfort: { isLeftHanded: boolean; isSeated: boolean }
}

interface Schema extends DBSchema {
  summaries: { key: string; value: StoredSummary }
  documents: { key: string; value: SavedDocument }
  assets: { key: [project: string, asset: AssetId]; value: Uint8Array }
  versions: { key: [project: string, revision: number]; value: StoredVersion }
  versionDocuments: { key: [project: string, revision: number]; value: SavedDocument }
  takes: { key: string; value: StoredTake }
  /** The document as it was before the take. */
  takeBases: { key: string; value: SavedDocument }
  takeChunks: { key: [project: string, index: number]; value: TakeChunk }
  sketches: { key: string; value: { revision: number; strokes: Stroke[] } }
  motionLayers: { key: string; value: MotionLayer }
  poses: { key: string; value: SavedPose }
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] }
}

/** Those with one record for a project, and those whose keys begin with its id. */
export const SINGLE_STORES = ['summaries', 'documents', 'takes', 'takeBases', 'sketches'] as const
export const LIST_STORES = ['assets', 'versions', 'versionDocuments', 'takeChunks'] as const
const PROJECT_STORES = [...SINGLE_STORES, ...LIST_STORES] as const

export type Reading = IDBPTransaction<Schema, typeof PROJECT_STORES, 'readonly' | 'readwrite'>
export type Changing = IDBPTransaction<Schema, typeof PROJECT_STORES, 'readwrite'>

export const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []])

let opening: Promise<IDBPDatabase<Schema>> | undefined

/** A connection that was lost is opened again by whoever next needs it. */
function forget(): void {
  opening = undefined
}

export function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('bunraku', 3, {
    upgrade(created) {
      for (const store of [...PROJECT_STORES, 'motionLayers', 'poses', 'preferences'] as const)
        if (!created.objectStoreNames.contains(store)) created.createObjectStore(store)
    },
    // A newer page in another tab cannot upgrade the database while this one holds it open.
    blocking(_current, _wanted, { target }) {
      forget()
      ;(target as IDBDatabase).close()
    },
    terminated: forget,
  }).catch((cause: Error) => {
    forget()
    if (cause.name !== 'VersionError') throw cause
    const text = 'A newer Bunraku has stored its projects in this browser, and this one leaves them untouched.'
    throw new Error(`${text} Close its tabs and open the page again to update.`, { cause })
  })
  return opening
}

export async function reading(): Promise<Reading> {
  return (await database()).transaction(PROJECT_STORES)
}

/** All of the work or none. It resolves once the change is on the disk, where a flat battery cannot undo it. */
export async function changing<Result>(work: (transaction: Changing) => Promise<Result>): Promise<Result> {
  const transaction = (await database()).transaction(PROJECT_STORES, 'readwrite', { durability: 'strict' })
  const working = work(transaction)
  // One that a failed request has ended refuses to be aborted again.
  const aborting = working.catch(() => transaction.abort())
  await Promise.allSettled([aborting, transaction.done])
  if (transaction.error) throw transaction.error
  const result = await working
  await transaction.done
  return result
}
