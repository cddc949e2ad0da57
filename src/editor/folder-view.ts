import { createStore } from 'zustand/vanilla'
import type { Stroke } from '../document/saved-pose.ts'
import { compareNames } from '../formats/file-name.ts'
import { type FileKind, splitEnding } from '../link/file-kinds.ts'
import { folderOf } from '../link/folder-files.ts'
import type { Link } from '../link/link.ts'
import type { FolderFile, Listing } from '../link/protocol.ts'

/** In the order in which they are shown. */
const SHOWN_KINDS: readonly FileKind[] = ['project', 'model', 'motion', 'pose', 'layer', 'sound', 'image']
const SKETCHED_KINDS: readonly FileKind[] = ['project', 'model', 'motion', 'pose']

/** So that "Walk" comes before "Walk (2)". */
const stemOf = ({ path }: FolderFile): string => splitEnding(path)[0]
const folded = (text: string): string => text.normalize().toLowerCase()
const keyOf = ({ path, version }: FolderFile): string => `${version} ${path}`

interface FolderState extends Listing {
  /** The subfolder that is shown. Its path ends in `/`, and the top one's is empty. */
  at: string
  /** Words that a file's path must have. While there are any, files are shown from every folder under `at`. */
  sought: string
  page: number
  chosen: string | null
  sketches: ReadonlyMap<string, readonly Stroke[]>
}

/** What the linked folder holds, kept up to date, and where in it the person is looking. */
export class FolderView {
  readonly store = createStore<FolderState>(() => ({
    files: [],
    isCutShort: false,
    at: '',
    sought: '',
    page: 0,
    chosen: null,
    sketches: new Map(),
  }))
  private readonly link: Link
  private wanted: readonly FolderFile[] = []
  private isSketching = false

  constructor(link: Link) {
    this.link = link
    link.store.subscribe((state, before) => state.folderChanges !== before.folderChanges && void this.refresh())
  }

  /** What is directly in the subfolder that is shown. A folder with nothing to open is left out. */
  get contents(): { folders: string[]; files: FolderFile[] } {
    const { files, at, sought } = this.store.getState()
    const words = folded(sought).split(/\s+/)
    const isShown = ({ path }: FolderFile): boolean =>
      sought === '' ? folderOf(path) === at : words.every((word) => folded(path.slice(at.length)).includes(word))
    const under = files.filter(({ path, kind }) => path.startsWith(at) && SHOWN_KINDS.includes(kind))
    const folders = under.map(({ path }) => path.slice(0, path.indexOf('/', at.length) + 1)).filter(Boolean)
    return {
      folders: sought === '' ? [...new Set(folders)].sort(compareNames) : [],
      files: under
        .filter(isShown)
        .sort(
          (a, b) => SHOWN_KINDS.indexOf(a.kind) - SHOWN_KINDS.indexOf(b.kind) || compareNames(stemOf(a), stemOf(b)),
        ),
    }
  }

  goTo(at: string): void {
    this.store.setState({ at, sought: '', page: 0, chosen: null })
  }

  find(words: string): void {
    this.store.setState({ sought: words.trim(), page: 0, chosen: null })
  }

  /** The thumbnails that have come. The others are asked for, in place of any that were asked for before. */
  sketchesOf(files: readonly FolderFile[]): (readonly Stroke[] | undefined)[] {
    this.wanted = files.filter(({ kind }) => SKETCHED_KINDS.includes(kind))
    if (!this.isSketching) void this.fetchSketches()
    return files.map((file) => this.store.getState().sketches.get(keyOf(file)))
  }

  private async refresh(): Promise<void> {
    const { folderName, folderChanges } = this.link.store.getState()
    if (folderName === null) return
    // A link that is lost says so itself, and announces a change when it is back.
    const listing = await this.ask<Listing>('files')
    if (!listing || folderChanges !== this.link.store.getState().folderChanges) return
    const keys = new Set(listing.files.map(keyOf))
    const { at, sketches } = this.store.getState()
    this.store.setState({
      ...listing,
      sketches: new Map([...sketches].filter(([key, { length }]) => length && keys.has(key))),
    })
    if (at !== '' && !listing.files.some(({ path }) => path.startsWith(at))) this.goTo('')
  }

  /** One at a time, as a browser has few connections and a model that is being opened needs them. */
  private async fetchSketches(): Promise<void> {
    const next = () => this.wanted.find((file) => !this.store.getState().sketches.has(keyOf(file)))
    this.isSketching = true
    for (let file = next(); file; file = next()) {
      const [key, sketch] = [
        keyOf(file),
        await this.ask<Stroke[]>(`sketch?${new URLSearchParams({ path: file.path })}`),
      ]
      this.store.setState(({ sketches }) => ({ sketches: new Map(sketches).set(key, sketch ?? []) }))
    }
    this.isSketching = false
  }

  private ask<Answer>(route: string): Promise<Answer | undefined> {
    return this.link
      .request(route)
      .then((response) => response.json())
      .catch(() => undefined)
  }
}
