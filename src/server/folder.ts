import { constants, lstatSync } from 'node:fs'
import { type FileHandle, lstat, open, realpath, rm, stat } from 'node:fs/promises'
import { basename, join, relative, sep } from 'node:path'
import { watch } from 'chokidar'
import { kindOf, mostBytesOf, numberedPath } from '../link/file-kinds.ts'
import { type FileVersion, LINK_LIMITS, type Listing } from '../link/protocol.ts'
import { isServedName, locate, scan, versionOf } from './folder-paths.ts'
import { causeOf, refusal } from './refusal.ts'
import { type Content, writeAtomically } from './write-atomically.ts'

/** An exporter writes a model in many pieces, and its side files after it. */
const QUIET_MS = 300
/** What Bunraku itself edits. Any other file may be somebody's source. */
const OWN_KINDS = ['project', 'layer', 'pose']
const FULL_DISK_CODES = ['ENOSPC', 'EDQUOT', 'EFBIG']

export async function openFolder(path: string): Promise<Folder> {
  try {
    if (!(await stat(path)).isDirectory()) throw new Error('it is not a folder')
    return new Folder(await realpath(path))
  } catch (error) {
    throw new Error(`Cannot serve "${path}": ${causeOf(error)}.`)
  }
}

/** The served folder. Paths are from its top, with `/` between their steps, and are checked here. */
export class Folder {
  readonly root: string
  readonly name: string
  private readonly openedAt = Date.now()
  /** The versions of the exports that this run wrote and nobody has opened since, by path. */
  private readonly exports = new Map<string, string>()

  constructor(root: string) {
    this.root = root
    this.name = basename(root)
  }

  async list(): Promise<Listing> {
    const { files, isCutShort } = await scan(this.root)
    return { files, isCutShort }
  }

  /** Looks at a file without opening it. */
  async find(path: string): Promise<{ location: string; version: string }> {
    const location = await locate(this.root, path)
    const stats = await lstat(location, { bigint: true }).catch(() => undefined)
    if (!stats?.isFile()) throw refusal(404, `${path} is not in the folder.`)
    checkSize(path, Number(stats.size))
    return { location, version: versionOf(stats) }
  }

  /** Whether the path is allowed, and the folders above it exist. */
  hasPlaceFor(path: string): Promise<boolean> {
    return locate(this.root, path).then(Boolean, () => false)
  }

  /** The caller closes the file. */
  async read(path: string): Promise<{ file: FileHandle; size: number; version: string }> {
    const { location } = await this.find(path)
    const file = await open(location, constants.O_RDONLY | constants.O_NOFOLLOW).catch((error) => {
      throw refusal(500, `${path} cannot be read: ${causeOf(error)}.`)
    })
    const stats = await file.stat({ bigint: true })
    this.exports.delete(path)
    return { file, size: Number(stats.size), version: versionOf(stats) }
  }

  /**
   * Writes all of a file or nothing. It replaces one only if that is still at version `replacing`, and is no source.
   * Otherwise it takes the next free name, such as "Walk (2).glb". The answer says where it went.
   */
  async write(path: string, content: Content, replacing?: string): Promise<FileVersion> {
    const location = await locate(this.root, path)
    const isOwnKind = OWN_KINDS.includes(kindOf(path) ?? '')
    const written = { path, version: '' }
    const settle = (draft: string): string => {
      const mayReplace = isOwnKind || this.exports.get(path) === replacing
      const there = this.versionAt(path)
      if (there !== undefined && !(mayReplace && there === replacing)) written.path = this.freePathLike(path)
      written.version = versionOf(lstatSync(draft, { bigint: true }))
      return join(this.root, written.path)
    }
    await writeAtomically(location, content, { settle }).catch((error: NodeJS.ErrnoException) => {
      if (FULL_DISK_CODES.includes(error.code ?? '')) throw refusal(507, `The disk has no room for ${path}.`)
      throw refusal(500, `${path} cannot be written: ${causeOf(error)}.`)
    })
    if (!isOwnKind) this.exports.set(written.path, written.version)
    return written
  }

  /** Removes what a killed server left half written, and says how many there were. */
  async removeDrafts(): Promise<number> {
    const { drafts } = await scan(this.root)
    // A later one belongs to a save that is going on.
    const isLeft = (draft: string): boolean =>
      (lstatSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < this.openedAt
    const left = drafts.filter(isLeft)
    await Promise.allSettled(left.map((draft) => rm(draft)))
    return left.length
  }

  /** Calls back after each burst of changes, until the function that it returns is called. */
  watch(onChange: () => void, onError: (error: unknown) => void): () => void {
    let timer: NodeJS.Timeout | undefined
    const watcher = watch(this.root, {
      followSymlinks: false,
      ignorePermissionErrors: true,
      depth: LINK_LIMITS.folderDepth,
      ignored: (location, stats) =>
        location !== this.root &&
        (!relative(this.root, location).split(sep).every(isServedName) ||
          Boolean(stats?.isFile() && !kindOf(location))),
    })
    watcher.on('error', onError).on('all', () => {
      clearTimeout(timer)
      timer = setTimeout(onChange, QUIET_MS)
    })
    return () => {
      clearTimeout(timer)
      void watcher.close()
    }
  }

  private versionAt(path: string): string | undefined {
    const stats = lstatSync(join(this.root, path), { bigint: true, throwIfNoEntry: false })
    return stats && versionOf(stats)
  }

  private freePathLike(path: string): string {
    for (let number = 2; ; number++) {
      const numbered = numberedPath(path, number)
      if (this.versionAt(numbered) === undefined) return numbered
    }
  }
}

export function checkSize(path: string, size: number): void {
  const limit = mostBytesOf(path)
  if (size > limit) throw refusal(413, `${path} is larger than the limit of ${limit / 2 ** 20} MiB.`)
}
