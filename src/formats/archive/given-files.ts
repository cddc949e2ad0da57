// Files that come together: chosen at once, or in a folder or a zip.
import type { SideFileReader } from '../gltf/resources.ts'

/** More than this many files in a folder or a zip are refused. */
export const MOST_FILES = 10_000

export interface GivenFile {
  /** With its folders, where they are known. */
  path: string
  size: number
  /** Bytes that the caller may keep. */
  read(): Promise<Uint8Array>
}

/** What macOS and version control leave among a person's files. */
export function isClutter(path: string): boolean {
  return /(^|[\\/])(__MACOSX([\\/]|$)|\.[^\\/.])/.test(path)
}

/**
 * Finds a side file where the model says that it is, or else by its name in any folder: models name the paths of their
 * author's machine, and files that are chosen together lose their folders.
 */
export function sideFileReader(modelPath: string, files: readonly GivenFile[]): SideFileReader {
  const known = files.map((file) => ({ file, steps: stepsOf(file.path) }))
  return async (path) => {
    const wanted = stepsOf(`${modelPath}/../${path}`)
    const likenessOf = ({ file, steps }: (typeof known)[number]): number => {
      const shared = steps.findIndex((step, index) => step !== wanted[index])
      const isExact = shared < 0 && steps.length === wanted.length
      return (shared < 0 ? steps.length : shared) + Number(isExact) / 2 + Number(file.path.endsWith(path)) / 4
    }
    const namesakes = known.filter(({ steps }) => steps[0] === wanted[0])
    return namesakes.sort((a, b) => likenessOf(b) - likenessOf(a))[0]?.file.read()
  }
}

/** A file's name and then its folders, nearest first, spelt alike on every system. */
function stepsOf(path: string): string[] {
  const steps: string[] = []
  for (const step of path
    .normalize()
    .toLowerCase()
    .split(/[\\/]+/)) {
    if (step === '..') steps.pop()
    else if (step !== '.' && step !== '') steps.push(step)
  }
  return steps.reverse()
}
