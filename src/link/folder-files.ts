// The served folder's files, as the page reads and writes them.
import { sideFileReader } from '../formats/archive/given-files.ts'
import { baseNameOf } from '../formats/file-name.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import type { Link } from './link.ts'
import type { FileVersion, FolderFile } from './protocol.ts'

/** A folder's path ends in `/`, and the top one's is empty. */
export const folderOf = (path: string): string => path.replace(/[^/]+\/?$/, '')

export async function fetchFile(link: Link, path: string): Promise<FileVersion & { file: File }> {
  const response = await link.request(`file?${new URLSearchParams({ path })}`)
  const blob = await response.blob().catch((cause) => {
    throw new Error(`${path} did not arrive whole: the server stopped, or the file changed.`, { cause })
  })
  return { path, version: response.headers.get('ETag') ?? '', file: new File([blob], baseNameOf(path)) }
}

/** The server replaces a file only at version `replacing`, and otherwise chooses a free name. */
export async function putFile(link: Link, path: string, bytes: Uint8Array, replacing = ''): Promise<FileVersion> {
  const body = new Blob([bytes as Uint8Array<ArrayBuffer>])
  return (await link.request(`file?${new URLSearchParams({ path, replacing })}`, { method: 'PUT', body })).json()
}

/** Looks under the model's own folder, and then under the one above. What is fetched is added to `fetched`. */
export function sideFilesOf(
  link: Link,
  modelPath: string,
  files: readonly FolderFile[],
  fetched: FileVersion[],
): SideFileReader {
  const given = files.map(({ path, size }) => ({
    path,
    size,
    async read() {
      const { file, version } = await fetchFile(link, path)
      fetched.push({ path, version })
      return new Uint8Array(await file.arrayBuffer())
    },
  }))
  const [near, far] = [folderOf(modelPath), folderOf(folderOf(modelPath))].map((folder) =>
    sideFileReader(
      modelPath,
      given.filter(({ path }) => path.startsWith(folder)),
    ),
  )
  return async (path) => (path.startsWith('..') ? undefined : await near(path)) ?? far(path)
}
