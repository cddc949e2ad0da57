import { nanoid } from 'nanoid'
import type { DiskState } from './studio-protocol.ts'

export const newMark = (): string => nanoid(10)

/** With the document, all that it takes to catch up after a reload. */
export interface Lineage extends Pick<DiskState, 'path' | 'savedMark'> {
  /** From the one on disk, or the first, to the document's. So with more than one, there is work to write. */
  marks: string[]
  /** The server has yet to give it a name, and `path` is the one that it would like. */
  isNew: boolean
  /** What the person is told once it has that name. */
  untold?: ReplicaEvent
}

export type ReplicaEvent =
  /** Both sides changed, or the file cannot be read. This device's version goes on under a new path. */
  | { type: 'keptApart'; from: string; problem: string | null }
  /** The file is not descended from this version, which has nothing unsaved. The replica has stopped. */
  | { type: 'replaced' }
  | { type: 'undoRefused' }
