// What this browser remembers of the folder from one visit to the next. To lose it costs only a numbered copy.
import { Notebook } from './notebook.ts'
import type { FileVersion } from './protocol.ts'

const notebook = new Notebook<readonly FileVersion[]>('bunraku link notes', 300)

/** `about` is the id of a model or of a stored project. */
export const recallFiles = (about: string): readonly FileVersion[] => notebook.read().get(about) ?? []

export const noteFiles = (about: string, files: readonly FileVersion[]): void => notebook.write(about, files)
