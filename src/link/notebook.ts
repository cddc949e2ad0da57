/** The latest few notes of one kind, in `localStorage`, where every tab reads them at once. Any may be lost. */
export class Notebook<Note> {
  private readonly key: string
  private readonly mostNotes: number

  constructor(key: string, mostNotes: number) {
    this.key = key
    this.mostNotes = mostNotes
  }

  /** The oldest first. */
  read(): Map<string, Note> {
    return new Map(JSON.parse(localStorage.getItem(this.key) ?? '[]'))
  }

  /** Null removes the note. */
  write(about: string, note: Note | null): void {
    const notes = this.read()
    notes.delete(about)
    if (note) notes.set(about, note)
    try {
      localStorage.setItem(this.key, JSON.stringify([...notes].slice(-this.mostNotes)))
    } catch {
      // Storage that is full is reported where the work is saved.
    }
  }
}
