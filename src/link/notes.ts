// What this browser remembers of the folder from one visit to the next. To lose it costs only a numbered copy.
import type { FileVersion } from './protocol.ts'

const KEY = 'bunraku link notes'
const MOST_NOTES = 300

const readNotes = (): Map<string, FileVersion[]> => new Map(JSON.parse(localStorage.getItem(KEY) ?? '[]'))

/** `about` is the id of a model or of a stored project. */
export const recallFiles = (about: string): FileVersion[] => readNotes().get(about) ?? []

export function noteFiles(about: string, files: readonly FileVersion[]): void {
  const notes = readNotes()
  notes.delete(about)
  try {
    localStorage.setItem(KEY, JSON.stringify([...notes, [about, files]].slice(-MOST_NOTES)))
  } catch {
    // Storage that is full is reported where the work is saved.
  }
}
