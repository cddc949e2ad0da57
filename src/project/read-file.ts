import { LIMITS } from '../document/limits.ts'
import { extensionOf } from '../formats/file-name.ts'
import type { ModelFile } from './import-model.ts'

export const MODEL_EXTENSIONS = ['glb', 'gltf']
export const OPENABLE_EXTENSIONS = [...MODEL_EXTENSIONS, 'bunraku']

/** What can be refused before any of a file is read. */
export function checkNameAndSize(fileName: string, byteCount: number): void {
  const extension = extensionOf(fileName)
  if (!OPENABLE_EXTENSIONS.includes(extension)) {
    throw new Error(`${fileName} cannot be opened: Bunraku reads .${OPENABLE_EXTENSIONS.join(', .')} files.`)
  }
  if (byteCount === 0) throw new Error(`${fileName} is empty.`)
  const limit = extension === 'bunraku' ? LIMITS.projectBytes : LIMITS.fileBytes
  if (byteCount > limit) throw new Error(`${fileName} is larger than the limit of ${limit / 2 ** 20} MB.`)
}

export function checkFile(fileName: string, bytes: Uint8Array): void {
  if (typeof fileName !== 'string' || !(bytes instanceof Uint8Array)) {
    throw new Error('A file is given as its name and its bytes, in a Uint8Array.')
  }
  checkNameAndSize(fileName, bytes.length)
}

export async function readModelFile(fileName: string, bytes: Uint8Array): Promise<ModelFile> {
  // A copy, as the project keeps the bytes and the caller may reuse its own.
  const copy = new Uint8Array(bytes)
  const { readModel } = await import('../formats/gltf/read-model.ts')
  return { fileName, ...(await readModel(fileName, copy)) }
}
