import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import type { AssetId } from '../document/document.ts'
import type { SavedDocument } from '../document/saved-document.ts'

export interface StoredSummary {
  id: string
  name: string
  /** Milliseconds since 1970. */
  savedAt: number
  /** Counts the saves, so that a tab can tell when another has written in between. */
  revision: number
}

/** What is remembered between visits, apart from the projects. */
export interface Preferences {
  /** The stored project to open with the page. Without one, the page opens on the mannequin. */
  projectId: string | null
  lessonsLearnt: string[]
}

interface Schema extends DBSchema {
  summaries: { key: string; value: StoredSummary }
  documents: { key: string; value: SavedDocument }
  assets: { key: [project: string, asset: AssetId]; value: Uint8Array }
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] }
}

let opening: Promise<IDBPDatabase<Schema>> | undefined

export function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('bunraku', 1, {
    upgrade(created) {
      for (const store of ['summaries', 'documents', 'assets', 'preferences'] as const) created.createObjectStore(store)
    },
  })
  return opening
}
