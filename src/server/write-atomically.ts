import { randomUUID } from 'node:crypto'
import { renameSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

export type Content = string | Uint8Array | AsyncIterable<Uint8Array>

export const isDraftName = (name: string): boolean => /^\.bunraku-[\da-f-]{36}\.tmp$/.test(name)

interface Options {
  mode?: number
  /** Chooses the path anew once all is on the disk. Nothing else in this process runs between that and the move. */
  settle?(draft: string): string
}

/** The path ends up with all of the content, or as it was. */
export async function writeAtomically(path: string, content: Content, { mode, settle }: Options = {}): Promise<void> {
  const draft = join(dirname(path), `.bunraku-${randomUUID()}.tmp`)
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode })
    renameSync(draft, settle?.(draft) ?? path)
  } catch (error) {
    await rm(draft).catch(() => {})
    throw error
  }
}
