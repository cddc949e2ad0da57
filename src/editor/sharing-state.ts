import type { Replica } from '../link/replica.ts'

export interface SharingState {
  path: string
  /** It is `away` while the server cannot be reached, and `unwritten` until there is work to write. */
  disk: 'away' | 'unwritten' | 'saving' | 'saved' | 'failed'
  problem: string | null
  /** What happened, if the open project has had to go on as a copy. */
  keptApart: string | null
}

export function diskStateOf({ problem, phase, isOnDisk, lineage }: Replica): SharingState['disk'] {
  if (problem) return 'failed'
  if (phase === 'away') return 'away'
  if (isOnDisk) return 'saved'
  return lineage.marks.length > 1 ? 'saving' : 'unwritten'
}
