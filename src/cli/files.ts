import type { Stats } from 'node:fs'
import { readFile, realpath, stat } from 'node:fs/promises'
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'
import { causeOf } from '../server/refusal.ts'
import { writeAtomically } from '../server/write-atomically.ts'

/** Looks at a file or a folder. */
export async function statInput(path: string): Promise<Stats> {
  try {
    const entry = await stat(path)
    if (!entry.isFile() && !entry.isDirectory()) throw new Error('it is not an ordinary file')
    return entry
  } catch (error) {
    throw new Error(`Cannot read "${path}": ${causeOf(error)}.`)
  }
}

/** Reads an ordinary file, having looked at its size first. */
export async function readInput(path: string, mostBytes: number): Promise<Uint8Array> {
  const entry = await statInput(path)
  try {
    if (entry.isDirectory()) throw new Error('it is a folder')
    if (entry.size > mostBytes) throw new Error(`it is over the limit of ${mostBytes / 2 ** 20} MiB`)
    return await readFile(path)
  } catch (error) {
    throw new Error(`Cannot read "${path}": ${causeOf(error)}.`)
  }
}

/** Reads a file that a model names, unless it lies outside the model's folder: it would be copied into the output. */
export async function readNeighbour(
  modelPath: string,
  path: string,
  mostBytes: number,
): Promise<Uint8Array | undefined> {
  const folder = await realpath(dirname(modelPath))
  const target = await realpath(resolve(folder, path)).catch(() => undefined)
  if (target === undefined) return undefined
  const fromFolder = relative(folder, target)
  const isOutside = fromFolder.split(sep)[0] === '..' || isAbsolute(fromFolder)
  return isOutside ? undefined : readInput(target, mostBytes)
}

/** The path ends up with all of the bytes, or as it was. */
export async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  await writeAtomically(path, bytes).catch((error) => {
    throw new Error(`Cannot write "${path}": ${causeOf(error)}.`)
  })
}
