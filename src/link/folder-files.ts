// The served folder's files, as the page reads and writes them.
import { baseNameOf } from '../formats/file-name.ts'
import type { Link } from './link.ts'
import type { FileVersion } from './protocol.ts'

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
