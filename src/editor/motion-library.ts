import { nanoid } from 'nanoid'
import type { MotionLayer } from '../document/motion-layer.ts'
import { freeName } from '../document/names.ts'
import { compareNames } from '../formats/file-name.ts'
import { History } from '../project/history.ts'
import { readLibrary, writeLibrary } from '../storage/library-store.ts'
import { MOTION_PRESETS } from './motion-presets.ts'

type LayersById = ReadonlyMap<string, MotionLayer>

export interface LibraryEntry {
  id: string
  layer: MotionLayer
  isOwn: boolean
}

export interface LibraryListener {
  changed(): void
  failed(error: Error): void
}

/** The layers that ship and the person's own. Those are kept in the browser, with a history apart from any project's. */
export class MotionLibrary {
  history = new History<LayersById>(new Map())
  private stored: LayersById = this.history.present
  private readonly listener: LibraryListener

  constructor(listener: LibraryListener) {
    this.listener = listener
  }

  /** One's own first, by name. */
  get entries(): LibraryEntry[] {
    const own = [...this.history.present].map(([id, layer]) => ({ id, layer, isOwn: true }))
    return [
      ...own.sort((a, b) => compareNames(a.layer.name, b.layer.name)),
      ...MOTION_PRESETS.map((layer) => ({ id: layer.name, layer, isOwn: false })),
    ]
  }

  /** Storage that cannot be read cannot be written either, and that is reported when there is something to lose. */
  async load(): Promise<void> {
    this.stored = await readLibrary('motionLayers').catch(() => this.stored)
    this.history = new History(this.stored)
  }

  /** Adds a layer under a name that is free, and gives its id. */
  add(layer: MotionLayer): string {
    const id = nanoid()
    const layers = this.entries.map((entry) => entry.layer)
    this.set(id, { ...layer, name: freeName(layers, layer.name) })
    return id
  }

  set(id: string, layer: MotionLayer, undoGroup: object | null = null): void {
    this.history.push(new Map(this.history.present).set(id, layer), undoGroup)
    this.keep()
  }

  remove(id: string): void {
    this.history.push(new Map([...this.history.present].filter(([other]) => other !== id)))
    this.keep()
  }

  undo(): void {
    this.history.undo()
    this.keep()
  }

  redo(): void {
    this.history.redo()
    this.keep()
  }

  private keep(): void {
    const before = this.stored
    this.stored = this.history.present
    writeLibrary('motionLayers', before, this.stored).catch((error: Error) => {
      // The next change tries these again.
      this.stored = before
      this.listener.failed(error)
    })
    this.listener.changed()
  }
}
