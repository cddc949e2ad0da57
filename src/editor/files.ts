import { createStore } from 'zustand/vanilla'
import type { MotionLayer } from '../document/motion-layer.ts'
import { extensionOf } from '../formats/file-name.ts'
import { readMotionLayerFile, writeMotionLayerFile } from '../formats/motion-layer-file.ts'
import { openFile } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { checkNameAndSize, OPENABLE_EXTENSIONS } from '../project/read-file.ts'
import type { ExportFormat } from '../project/types.ts'
import type { Editor } from './editor.ts'
import type { Motion } from './motion.ts'
import type { SampleId } from './sample-list.ts'
import { readShelved, type Shelf } from './shelf.ts'

/** What only the page can do. */
export interface FileHost {
  pickFiles(): Promise<File[]>
  download(fileName: string, bytes: Uint8Array): void
  openSample(id: SampleId): Promise<OpenProject>
  /** Resolves once what is on screen has been drawn. */
  nextPaint(): Promise<void>
}

export interface FilesState {
  /** What is being done, while it is. */
  busy: string | null
  exportFps: number
  exportToleranceMetres: number
}

/** Getting work in and out. Whatever fails is shown as a notice, and leaves the open project as it was. */
export class Files {
  readonly store = createStore<FilesState>(() => ({ busy: null, exportFps: 60, exportToleranceMetres: 0.001 }))
  private readonly editor: Editor
  private readonly shelf: Shelf
  private readonly motion: Motion
  private readonly host: FileHost

  constructor(editor: Editor, shelf: Shelf, motion: Motion, host: FileHost) {
    this.editor = editor
    this.shelf = shelf
    this.motion = motion
    this.host = host
  }

  /** Unlike the rest, this passes its failure on, for a script to catch. */
  async openBytes(fileName: string, bytes: Uint8Array): Promise<void> {
    const project = await openFile(fileName, bytes)
    await this.shelf.show({ project, stored: null }).save()
    this.reportWarnings(project.document.actors.flatMap(({ warnings }) => warnings))
  }

  /** A model or a project, with any side files that a .gltf needs. Without files, the person is asked for some. */
  async open(given?: File[]): Promise<void> {
    await this.withFiles(given, 'Opening', (fileName, bytes) => this.openBytes(fileName, bytes))
  }

  /** Like `open`, but the model joins the open project. */
  async add(given?: File[]): Promise<void> {
    await this.withFiles(given, 'Adding', async (fileName, bytes) => {
      await this.editor.state.project.add(fileName, bytes)
      this.reportWarnings(this.editor.state.document.actors.at(-1)?.warnings ?? [])
    })
  }

  async openSample(id: SampleId): Promise<void> {
    await this.attempt('Opening the sample', async () => {
      this.shelf.show({ project: await this.host.openSample(id), stored: null })
    })
  }

  async openShelved(id: string): Promise<void> {
    await this.attempt('Opening', async () => {
      const shelved = await readShelved(id)
      if (!shelved) throw new Error('That project is no longer in this browser.')
      this.shelf.show(shelved)
    })
  }

  async removeShelved(id: string): Promise<void> {
    await this.attempt('Removing', () => this.shelf.remove(id))
  }

  /** A GLB is of the actor whose control is selected. */
  async download(format: ExportFormat): Promise<void> {
    const { editor } = this
    if (editor.transport.take) editor.transport.stop()
    const { project, document, selection } = editor.state
    const { exportFps: fps, exportToleranceMetres: tolerance } = this.store.getState()
    const actor = selection?.actor ?? document.actors[0].name
    const fileName = format === 'glb' ? `${actor} animated.glb` : `${document.name}.${format}`
    await this.attempt(`Writing ${fileName}`, async () => {
      this.host.download(fileName, await project.export(format, { fps, tolerance, actor }))
      if (format === 'bunraku') this.shelf.noteDownloaded()
      const omitsMoves = format === 'glb' && editor.evaluatorOf(actor).part.unkeyed.length > 0
      if (omitsMoves) editor.tell('warning', `${fileName} is in your downloads, without the moves that are not keyed.`)
      else editor.tell('info', `${fileName} is in your downloads.`)
    })
  }

  /** Adds motion layers to the person's own: all of the files, or none. */
  async openLayers(given?: File[]): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    if (files.length === 0) return
    await this.attempt('Opening', async () => {
      const layers = await Promise.all(files.map(readMotionLayerFile))
      for (const layer of layers) this.motion.adopt(layer)
      this.editor.tell('info', `Added to your motion layers: ${layers.map(({ name }) => name).join(', ')}.`)
    })
  }

  downloadLayer(layer: MotionLayer): void {
    const { fileName, bytes } = writeMotionLayerFile(layer)
    this.host.download(fileName, bytes)
    this.editor.tell('info', `${fileName} is in your downloads.`)
  }

  private async withFiles(
    given: File[] | undefined,
    verb: string,
    use: (fileName: string, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    const openable = files.filter(({ name }) => OPENABLE_EXTENSIONS.includes(extensionOf(name)))
    const main = openable[0] ?? files[0]
    if (!main) return
    if (extensionOf(main.name) === 'json') return this.openLayers(files)
    await this.attempt(`${verb} ${main.name}`, async () => {
      if (openable.length > 1) throw new Error(`Choose one model or project at a time, not ${openable.length}.`)
      await use(main.name, await readWithSideFiles(main, files))
    })
  }

  private async attempt(busy: string, work: () => Promise<void>): Promise<void> {
    this.editor.session.setState({ notice: null })
    this.store.setState({ busy })
    try {
      await this.host.nextPaint()
      await work()
    } catch (error) {
      this.editor.tell('error', (error as Error).message)
    } finally {
      this.store.setState({ busy: null })
    }
  }

  private reportWarnings(warnings: readonly string[]): void {
    if (warnings.length > 0) this.editor.tell('warning', warnings.join(' '))
  }
}

async function readWithSideFiles(main: File, files: readonly File[]): Promise<Uint8Array> {
  const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer())
  checkNameAndSize(main.name, main.size)
  if (extensionOf(main.name) !== 'gltf') return bytesOf(main)
  const { packGltf } = await import('../formats/gltf/pack-gltf.ts')
  // Chosen files lose their folders, so a side file is known by its name alone.
  return packGltf(main.name, await bytesOf(main), async (path) => {
    const file = files.find(({ name }) => name.toLowerCase() === path.split(/[\\/]/).at(-1)?.toLowerCase())
    return file && bytesOf(file)
  })
}
