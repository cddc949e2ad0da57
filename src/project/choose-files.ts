import { LIMITS } from '../document/limits.ts'
import { type GivenFile, isClutter, MOST_FILES } from '../formats/archive/given-files.ts'
import { quoted } from '../formats/file-fault.ts'
import { baseNameOf, compareNames } from '../formats/file-name.ts'
import { EXTENSIONS_READ, formatOf } from './formats.ts'

const MOST_IMAGES = 200

/** Which of some files to open: one model, project or zip, or else every image. The rest are side files. */
export function chooseFiles<File extends Omit<GivenFile, 'read'>>(files: readonly File[]): File[] {
  if (files.length > MOST_FILES) throw new Error(`More than the limit of ${MOST_FILES} files were given at once.`)
  if (files.length === 1) return [checked(files[0])]
  const ofKinds = (...kinds: string[]): File[] =>
    files.filter(({ path }) => kinds.includes(formatOf(path)?.kind ?? '') && !isClutter(path))
  const mains = [ofKinds('model', 'project'), ofKinds('archive')].find((some) => some.length > 0) ?? []
  if (mains.length > 1) {
    const names = mains.slice(0, 3).map(({ path }) => quoted(path))
    throw new Error(
      `Open one model or project at a time, not ${mains.length}: ${names.join(', ')}${mains[3] ? '…' : '.'}`,
    )
  }
  const chosen = mains.length > 0 ? mains : ofKinds('image')
  if (chosen.length === 0) throw new Error(`There is no model among the files: Bunraku reads ${EXTENSIONS_READ} files.`)
  if (chosen.length > MOST_IMAGES)
    throw new Error(`${chosen.length} images are over the limit of ${MOST_IMAGES} at once.`)
  return chosen.sort((a, b) => compareNames(a.path, b.path)).map(checked)
}

/** What can be refused before any of a file is read. */
function checked<File extends Omit<GivenFile, 'read'>>(file: File): File {
  const [name, format] = [baseNameOf(file.path), formatOf(file.path)]
  if (!format) throw new Error(`${name} cannot be opened: Bunraku reads ${EXTENSIONS_READ} files.`)
  if (file.size === 0) throw new Error(`${name} is empty.`)
  const limit = format.mostBytes ?? LIMITS.fileBytes
  if (file.size > limit) throw new Error(`${name} is larger than the limit of ${limit / 2 ** 20} MiB.`)
  return file
}
