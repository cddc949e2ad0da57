// Where each project of this browser stands in the studio, from one visit to the next. To lose it costs a numbered copy.
import type { ProjectDocument } from '../document/document.ts'
import { remembered } from '../math/remembered.ts'
import { type Lineage, newMark } from './replica.ts'

const KEY = 'bunraku link lineages'
const MOST_NOTES = 100

type Note = Lineage & { fingerprint: number }

const readNotes = (): Map<string, Note> => new Map(JSON.parse(localStorage.getItem(KEY) ?? '[]'))

/** The note and the project are not written together, so a project that is not as noted counts as changed. */
export function recallLineage(storedId: string, document: ProjectDocument): Lineage | undefined {
  const note = readNotes().get(storedId)
  return (
    note && (note.fingerprint === fingerprintOfWork(document) ? note : { ...note, marks: [...note.marks, newMark()] })
  )
}

/** The stored project that is a copy of this shared one, however far behind or ahead. */
export function storedCopyOf(sharedPath: string, sharedMarks: readonly string[]): string | undefined {
  const isCopy = ({ path, marks }: Note): boolean =>
    path === sharedPath && marks.some((mark) => sharedMarks.includes(mark))
  return [...readNotes()].findLast(([, note]) => isCopy(note))?.[0]
}

/** With no lineage, the project is no longer shared. */
export function noteLineage(storedId: string, document: ProjectDocument, lineage: Lineage | null): void {
  const notes = readNotes()
  notes.delete(storedId)
  if (lineage) notes.set(storedId, { ...lineage, fingerprint: fingerprintOfWork(document) })
  try {
    localStorage.setItem(KEY, JSON.stringify([...notes].slice(-MOST_NOTES)))
  } catch {
    // Storage that is full is reported where the work is saved.
  }
}

const fingerprintOfWork = (document: ProjectDocument): number => fingerprintOf({ ...document, currentClip: '' })

const fingerprints = new WeakMap<object, number>()

/** FNV-1a, whatever the order of fields. Only what is new is read, as a headset has no time to read it all at each step. */
function fingerprintOf(value: object): number {
  return remembered(fingerprints, value, () => {
    const fields = Object.entries(value).flatMap(([name, field]) =>
      field === undefined ? [] : `${name}:${field && typeof field === 'object' ? fingerprintOf(field) : field}`,
    )
    let hash = 0x811c9dc5
    for (const byte of new TextEncoder().encode(fields.sort().join())) hash = Math.imul(hash ^ byte, 0x01000193)
    return hash
  })
}
