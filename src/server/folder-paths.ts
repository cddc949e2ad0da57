// Which paths of the served folder may be touched. Links are never followed, wherever they lead.
import type { BigIntStats } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { kindOf } from '../link/file-kinds.ts'
import { type FolderFile, LINK_LIMITS, type Listing } from '../link/protocol.ts'
import { refusal } from './refusal.ts'
import { isDraftName } from './write-atomically.ts'

/** Windows reads a colon as a drive or a stream, drops a last dot or space, and has devices in every folder. */
const UNSAFE_ON_WINDOWS = /:|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i

export function isServedName(name: string): boolean {
  if (process.platform === 'win32' && UNSAFE_ON_WINDOWS.test(name)) return false
  return !/^$|^\.|[\\\p{Cc}]|^(node_modules|__MACOSX)$/iu.test(name)
}

export const versionOf = ({ size, mtimeNs, ino }: BigIntStats): string => `${size}-${mtimeNs}-${ino}`

/** Where a file of the folder is on the disk. The file need not exist, but the folders above it must. */
export async function locate(root: string, path: string): Promise<string> {
  const steps = path.split('/')
  if (!steps.every(isServedName) || steps.length > LINK_LIMITS.folderDepth + 1)
    throw refusal(403, `"${path}" is not a path in the folder.`)
  if (!kindOf(path)) throw refusal(403, `"${path}" is not of a type that the link carries.`)
  let folder = root
  for (const step of steps.slice(0, -1)) {
    folder = join(folder, step)
    const entry = await lstat(folder).catch(() => undefined)
    if (!entry?.isDirectory()) throw refusal(404, `There is no folder "${step}".`)
  }
  return join(root, path)
}

/** The nearest files first. `drafts` are what unfinished writes have left. */
export async function scan(root: string): Promise<Listing & { drafts: string[] }> {
  const [files, drafts]: [FolderFile[], string[]] = [[], []]
  const folders: string[][] = [[]]
  let [seen, isCutShort] = [0, false]
  for (const steps of folders) {
    for (const entry of await readdir(join(root, ...steps), { withFileTypes: true }).catch(() => [])) {
      if (++seen > LINK_LIMITS.folderEntries) return { files, drafts, isCutShort: true }
      const path = [...steps, entry.name].join('/')
      if (entry.isFile() && isDraftName(entry.name)) drafts.push(join(root, path))
      if (!isServedName(entry.name)) continue
      if (entry.isDirectory() && steps.length < LINK_LIMITS.folderDepth) folders.push([...steps, entry.name])
      else if (entry.isDirectory()) isCutShort = true
      const kind = kindOf(path)
      const stats = kind && (await lstat(join(root, path), { bigint: true }).catch(() => undefined))
      if (kind && stats?.isFile()) files.push({ path, kind, size: Number(stats.size), version: versionOf(stats) })
    }
  }
  return { files, drafts, isCutShort }
}
