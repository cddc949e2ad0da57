import { randomUUID } from 'node:crypto'
import { renameSync } from 'node:fs'
import { lstat, open, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

export type Content = string | Uint8Array | AsyncIterable<Uint8Array>

export const isDraftName = (name: string): boolean => /^\.bunraku-[\da-f-]{36}\.tmp$/.test(name)

interface Options {
  /** By default, it is no more open to others than the file at the path. */
  mode?: number
  /** Chooses the path anew once all is on the disk. Nothing else in this process runs between that and the move. */
  settle?(draft: string): string
}

/** The path ends up with all of the content, or as it was. */
export async function writeAtomically(path: string, content: Content, { mode, settle }: Options = {}): Promise<void> {
  const draft = join(dirname(path), `.bunraku-${randomUUID()}.tmp`)
  const earlier = await lstat(path).catch(() => undefined)
  if (earlier?.isFile()) mode ??= (earlier.mode & 0o666) | 0o600
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode })
    renameSync(draft, settle?.(draft) ?? path)
  } catch (error) {
    await rm(draft).catch(() => {})
    throw error
  }
  // Windows and some network drives cannot do this, and the file is in its place by now.
  await flushFolder(dirname(path)).catch(() => {})
}

/** Until then, a power cut can undo a move within it. */
async function flushFolder(path: string): Promise<void> {
  const folder = await open(path)
  await folder.sync().finally(() => folder.close())
}
