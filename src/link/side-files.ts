import { sideFileReader } from '../formats/archive/given-files.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { folderOf } from './folder-files.ts'
import type { FolderFile } from './protocol.ts'

/** Looks under the model's own folder, and then under the one above. Only what the model names is read. */
export function sideFilesAmong(
  files: readonly FolderFile[],
  modelPath: string,
  read: (path: string) => Promise<Uint8Array>,
): SideFileReader {
  const [near, far] = [folderOf(modelPath), folderOf(folderOf(modelPath))].map((folder) => {
    const under = files.filter(({ path }) => path.startsWith(folder))
    return sideFileReader(
      modelPath,
      under.map(({ path, size }) => ({ path, size, read: () => read(path) })),
    )
  })
  return async (path) => (path.startsWith('..') ? undefined : await near(path)) ?? far(path)
}
