// Where each project of this browser stands in the studio, from one visit to the next. To lose it costs a numbered copy.
import type { ProjectDocument } from '../document/document.ts'
import { remembered } from '../math/remembered.ts'
import { type Lineage, newMark } from './lineage.ts'
import { Notebook } from './notebook.ts'

type Note = Lineage & { fingerprint: number; revision: number }

/** A stored project as this tab has it. Another tab may have stored a later revision. */
export interface HeldCopy {
  id: string
  revision: number
  document: ProjectDocument
}

const notebook = new Notebook<Note>('bunraku link lineages', 100)

/** The note and the project are not written together, so a project that is not as noted counts as changed. */
export function recallLineage({ id, revision, document }: HeldCopy): Lineage | undefined {
  const note = notebook.read().get(id)
  if (!note || note.fingerprint === fingerprintOfWork(document)) return note
  const mark = newMark()
  // One that is older than the note has nothing to add, and would take back what the other tab has done.
  return revision < note.revision
    ? { ...note, marks: [mark], savedMark: mark }
    : { ...note, marks: [...note.marks, mark] }
}

/** The stored project that is a copy of this shared one, however far behind or ahead. */
export function storedCopyOf(sharedPath: string, sharedMarks: readonly string[]): string | undefined {
  const isCopy = ({ path, marks }: Note): boolean =>
    path === sharedPath && marks.some((mark) => sharedMarks.includes(mark))
  return [...notebook.read()].findLast(([, note]) => isCopy(note))?.[0]
}

/** With no lineage, the project is no longer shared. */
export function noteLineage({ id, revision, document }: HeldCopy, lineage: Lineage | null): void {
  if (revision < (notebook.read().get(id)?.revision ?? 0)) return
  notebook.write(id, lineage && { ...lineage, fingerprint: fingerprintOfWork(document), revision })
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
