import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import type { AssetId } from '../document/document.ts'
import type { MotionLayer } from '../document/motion-layer.ts'
import type { SavedDocument } from '../document/saved-document.ts'
import type { SavedPose } from '../document/saved-pose.ts'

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
  motionLayers: { key: string; value: MotionLayer }
  poses: { key: string; value: SavedPose }
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] }
}

let opening: Promise<IDBPDatabase<Schema>> | undefined

/** A connection that was lost is opened again by whoever next needs it. */
function forget(): void {
  opening = undefined
}

export function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('bunraku', 2, {
    upgrade(created) {
      for (const store of ['summaries', 'documents', 'assets', 'motionLayers', 'poses', 'preferences'] as const)
        if (!created.objectStoreNames.contains(store)) created.createObjectStore(store)
    },
    // A newer page in another tab cannot upgrade the database while this one holds it open.
    blocking(_current, _wanted, { target }) {
      forget()
      ;(target as IDBDatabase).close()
    },
    terminated: forget,
  })
  opening.catch(forget)
  return opening
}
