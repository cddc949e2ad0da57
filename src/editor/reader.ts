// Reading models away from the thread that draws. The page supplies the worker.
import type { GivenFile } from '../formats/archive/given-files.ts'
import { baseNameOf } from '../formats/file-name.ts'
import type { readModel } from '../formats/gltf/read-model.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { formatOf } from '../project/formats.ts'
import type { ModelFile } from '../project/import-model.ts'

/** A file that was chosen or dropped, which a worker can be handed without a copy. */
export interface ChosenFile extends Omit<GivenFile, 'read'> {
  file: File
  /** For a model whose side files are fetched only as it names them. */
  readSideFile?: SideFileReader
}

export interface Reader {
  readFiles(files: readonly ChosenFile[]): Promise<ModelFile[]>
  readModel: typeof readModel
  /** Ends the work at once. Whatever is unanswered, or asked later, rejects with `Cancelled`. */
  stop(): void
}

export class Cancelled extends Error {}

export function chosenFile(file: File, path = file.webkitRelativePath || file.name): ChosenFile {
  return { path, size: file.size, file }
}

/** What to call some files while they are being opened. */
export function titleOf(files: readonly ChosenFile[]): string {
  const main = files.length === 1 ? files[0] : files.find(({ path }) => formatOf(path)?.kind === 'model')
  return main ? baseNameOf(main.path) : `${files.length} files`
}
