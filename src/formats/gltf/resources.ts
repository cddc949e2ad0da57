import { strToU8 } from 'fflate'
import { FileFault, quoted } from '../file-fault.ts'
import { type Container, checkByteCount } from './container.ts'
import { meshoptOf } from './schema.ts'

/** Gives a file by its path from the model's folder, or nothing where there is none. */
export type SideFileReader = (path: string) => Promise<Uint8Array | undefined>

export const NO_SIDE_FILES: SideFileReader = async () => undefined

/** glTF recommends forgiving the spaces and line breaks that editors leave. */
const tidied = (uri: string): string => uri.trim().replace(/[\t\n\r]/g, '')

export const isDataUri = (uri: string): boolean => /^\s*data:/i.test(uri)
const isAddress = (uri: string): boolean => /^([a-z][a-z\d+.-]+:|\/\/)/i.test(tidied(uri))

/** Reads what a URI in the file stands for. Nothing is ever fetched: an address gives nothing. */
export async function readUri(uri: string, readSideFile: SideFileReader): Promise<Uint8Array | undefined> {
  if (!isDataUri(uri)) return isAddress(uri) ? undefined : readSideFile(pathOfUri(uri))
  const comma = uri.indexOf(',')
  const text = unescape(uri.slice(comma + 1))
  try {
    return strToU8(/;\s*base64\s*$/i.test(uri.slice(0, comma)) ? atob(text) : text, true)
  } catch {
    throw new FileFault('a data URI in it is not valid base64')
  }
}

/** Names a file that could not be read, and says what to do about it. */
export function describeMissing(uri: string): string {
  return isAddress(uri)
    ? `${quoted(uri)}, an address that is never fetched. Export the model as one .glb with everything embedded`
    : `${quoted(pathOfUri(uri))}, which did not come with it. Open both files together (on the command line, ` +
        "keep it within the model's folder), or export the model as one .glb"
}

function pathOfUri(uri: string): string {
  // Exporters also write plain paths, with backslashes or a bare percent sign.
  const path = tidied(uri).replaceAll('\\', '/').replace(/^\.\//, '')
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

/** The bytes of each buffer. A stand-in for compressed data has none. */
export async function readBuffers(
  { json, binary }: Container,
  readSideFile: SideFileReader,
): Promise<(Uint8Array | undefined)[]> {
  const buffers: (Uint8Array | undefined)[] = []
  let byteCount = 0
  for (const [index, buffer] of (json.buffers ?? []).entries()) {
    const { uri, byteLength } = buffer
    let bytes: Uint8Array | undefined
    if (uri === undefined) bytes = index === 0 ? binary : undefined
    else if (!meshoptOf(buffer)?.fallback) {
      bytes = await readUri(uri, readSideFile)
      if (!bytes) throw new FileFault(`it needs ${describeMissing(uri)}`)
    }
    if (bytes && bytes.length < byteLength) {
      const label = uri === undefined || isDataUri(uri) ? `buffer ${index}` : quoted(pathOfUri(uri))
      throw new FileFault(`${label} is cut off, at ${bytes.length} of its ${byteLength} bytes`)
    }
    byteCount += bytes?.length ?? 0
    checkByteCount(byteCount)
    buffers.push(bytes?.subarray(0, byteLength))
  }
  return buffers
}
