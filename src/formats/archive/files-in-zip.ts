import { strFromU8, type UnzipFileFilter, unzipSync } from 'fflate'
import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { signatureOf } from '../signatures.ts'
import { type GivenFile, MOST_FILES } from './given-files.ts'

/** Lists a zip. A file is unpacked only when it is read. */
export function filesInZip(zip: Uint8Array): GivenFile[] {
  if (zip[0] !== 0x50 || zip[1] !== 0x4b) {
    const kind = signatureOf(zip)?.kind
    throw new FileFault(kind ? `it is ${kind}, not a zip` : 'it does not begin as a zip does')
  }
  const files: GivenFile[] = []
  let unpackedBytes = 0
  unzip(zip, 'it is cut off or damaged', ({ name, originalSize }) => {
    unpackedBytes += originalSize
    if (files.length === MOST_FILES) throw new FileFault(`it holds more than the limit of ${MOST_FILES} files`)
    if (unpackedBytes > LIMITS.projectBytes) {
      throw new FileFault(`it unpacks to more than the limit of ${LIMITS.projectBytes / 2 ** 20} MiB`)
    }
    const problem = `${quoted(name)} in the zip is damaged, has a password, or is packed in an unusual way`
    files.push({
      path: name,
      size: originalSize,
      read: async () => unzip(zip, problem, (file) => file.name === name)[name],
    })
    return false
  })
  return files.filter(({ path }) => !/[\\/]$/.test(path))
}

function unzip(zip: Uint8Array, problem: string, filter: UnzipFileFilter): Record<string, Uint8Array> {
  try {
    // macOS writes names in UTF-8 without saying so.
    return unzipSync(zip, { filter, filenameDecoder: (name) => strFromU8(name) })
  } catch (error) {
    throw error instanceof FileFault ? error : new FileFault(problem)
  }
}
