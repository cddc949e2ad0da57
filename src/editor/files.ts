import { createStore } from 'zustand/vanilla'
import type { Actor } from '../document/document.ts'
import type { MotionLayer } from '../document/motion-layer.ts'
import { isProp } from '../document/queries.ts'
import type { SavedPose } from '../document/saved-pose.ts'
import { isClutter } from '../formats/archive/given-files.ts'
import { baseNameOf, extensionOf } from '../formats/file-name.ts'
import type { WrittenFile } from '../formats/json-file.ts'
import { readMotionLayerFile, writeMotionLayerFile } from '../formats/motion-layer-file.ts'
import { isPoseFileName, readPoseFile, writePoseFile } from '../formats/pose-file.ts'
import { primitiveGlb } from '../formats/primitives.ts'
import { isMotion } from '../project/add-motion.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { formatOf } from '../project/formats.ts'
import type { ModelFile } from '../project/import-model.ts'
import { openProjectFile, projectOfModels } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { checkGiven, type Progress, type ReportProgress } from '../project/read-file.ts'
import type { Editor } from './editor.ts'
import type { ExportWorker } from './exports.ts'
import type { Motion } from './motion.ts'
import type { Poses } from './poses.ts'
import { readShelved } from './read-shelved.ts'
import { Cancelled, type ChosenFile, chosenFile, type Reader, titleOf } from './reader.ts'
import type { RetargetJob } from './retargeting.ts'
import type { Rigging } from './rigging.ts'
import type { SampleId } from './sample-list.ts'
import type { Notice } from './session.ts'
import type { Shelf } from './shelf.ts'
import { type DecodeSound, isSoundFile, type Soundtrack } from './soundtrack.ts'

/** What only the page can do. */
export interface FileHost {
  pickFiles(what?: 'folder'): Promise<File[]>
  startReader(report: ReportProgress): Reader
  startExportWorker(): ExportWorker
  decodeSound: DecodeSound
  /** Into the linked folder, or else the browser's downloads. The notice says where it went, and is to be shown. */
  download(fileName: string, bytes: Uint8Array): Promise<Notice>
  openSample(id: SampleId): Promise<OpenProject>
  /** Resolves once what is on screen has been drawn. */
  nextPaint(): Promise<void>
}

export interface FilesState {
  /** What is being done, while it is. */
  busy: string | null
  /** Of the file that is being read, for as long as that can be cancelled. */
  progress: Progress | null
  /** Whether a retargeted motion loses its travel over the ground. */
  isInPlace: boolean
}

/** Several files of these kinds, dropped together, can only be meant as motions. */
const MOTION_EXTENSIONS = ['bvh', 'vrma', 'fbx']

const mainsOf = (files: readonly ChosenFile[]): ChosenFile[] =>
  files.filter(({ path }) => formatOf(path)?.kind === 'model' && !isClutter(path))

/** Getting work in and out. Whatever fails is shown as a notice, and leaves the open project as it was. */
export class Files {
  readonly store = createStore<FilesState>(() => ({ busy: null, progress: null, isInPlace: false }))
  private readonly editor: Editor
  private readonly shelf: Shelf
  private readonly motion: Motion
  private readonly poses: Poses
  private readonly rigging: Rigging
  private readonly soundtrack: Soundtrack
  private readonly host: FileHost
  private readonly jobs: string[] = []
  private reader: Reader | null = null

  constructor(
    editor: Editor,
    shelf: Shelf,
    motion: Motion,
    poses: Poses,
    rigging: Rigging,
    soundtrack: Soundtrack,
    host: FileHost,
  ) {
    this.editor = editor
    this.shelf = shelf
    this.motion = motion
    this.poses = poses
    this.rigging = rigging
    this.soundtrack = soundtrack
    this.host = host
  }

  /** Unlike the rest, this passes its failure on, for a script to catch. */
  async openBytes(fileName: string, bytes: Uint8Array): Promise<void> {
    checkGiven(fileName, bytes)
    const file = chosenFile(new File([bytes as Uint8Array<ArrayBuffer>], fileName))
    if (isSoundFile(file)) return this.soundtrack.add(file)
    await this.busyWith(`Opening ${titleOf([file])}`, () => this.reading((reader) => this.openWith([file], reader)))
  }

  /** A model with its side files, some images, a zip or a project. Without files, the person is asked for some. */
  async open(given?: ChosenFile[]): Promise<void> {
    await this.withFiles(given ?? (await this.pick()), 'Opening', (files, reader) => this.openWith(files, reader))
  }

  async openEmpty(): Promise<void> {
    await this.open([chosenFile(new File([primitiveGlb('point', [1, 1, 1]) as Uint8Array<ArrayBuffer>], 'Puppet.glb'))])
    this.editor.session.setState({ notice: null })
    this.rigging.setMode('rest')
  }

  async openFolder(): Promise<void> {
    await this.open(await this.pick('folder'))
  }

  /** Like `open`, but what is read joins the open project: as an actor, or in Rest mode as parts of the one in hand. */
  async add(given?: ChosenFile[]): Promise<void> {
    const { editor } = this
    await this.withFiles(given ?? (await this.pick()), 'Adding', async (files, reader) => {
      const owner = editor.state.mode === 'rest' ? this.rigging.actor.name : undefined
      const models = await reader.readFiles(files)
      if (owner === undefined && isMotion(models[0])) return this.retarget(models, reader)
      editor.state.project.addModels(models, owner)
      const ofActor = editor.state.document.actors.at(-1)?.warnings ?? []
      this.reportWarnings(owner === undefined ? ofActor : models.flatMap(({ model }) => model.warnings))
    })
  }

  /** Who is given a motion: the selected character, or else the first. */
  get performer(): Actor {
    const { document, selection } = this.editor.state
    const characters = document.actors.filter((actor) => !isProp(actor))
    return characters.find(({ name }) => name === selection?.actor) ?? characters[0] ?? document.actors[0]
  }

  /** The animations of each file, with a mesh or without, become clips of the performer: all of them, or none. */
  async addMotions(given?: ChosenFile[]): Promise<void> {
    await this.withFiles(given ?? (await this.pick()), 'Adding', async (files, reader) => {
      const mains = mainsOf(files)
      const sideFiles = files.filter((file) => !mains.includes(file))
      const groups = mains.length > 1 ? mains.map((main) => [main, ...sideFiles]) : [files]
      const motions: ModelFile[] = []
      for (const group of groups) motions.push((await reader.readFiles(group))[0])
      await this.retarget(motions, reader)
    })
  }

  /** What one actor does in the current clip becomes a new clip of another. */
  async copyClip(from: string, onto: Actor): Promise<void> {
    await this.attempt(`Copying to ${onto.name}`, () =>
      this.reading(async (reader) =>
        (await import('./retargeting.ts')).retargetCurrentClip(this.jobFor(onto, reader), from),
      ),
    )
  }

  /** A motion is for the character on the stage. While a rig is being built, all but a project is for that rig. */
  async drop(files: ChosenFile[]): Promise<void> {
    const isProject = files.some(({ path }) => formatOf(path)?.kind === 'project')
    const mains = mainsOf(files)
    const areMotions = mains.length > 1 && mains.every(({ path }) => MOTION_EXTENSIONS.includes(extensionOf(path)))
    if (isProject) await this.open(files)
    else if (this.editor.state.mode === 'rest') await this.add(files)
    else if (areMotions) await this.addMotions(files)
    else await this.withFiles(files, 'Opening', (_, reader) => this.openOrRetarget(files, reader))
  }

  /** Stops the file that is being read, if one is. */
  cancel(): void {
    this.reader?.stop()
    this.reader = null
    this.store.setState({ progress: null })
  }

  async openSample(id: SampleId): Promise<void> {
    this.cancel()
    await this.attempt('Opening the sample', async () => {
      const project = await this.host.openSample(id)
      await this.shelf.settle()
      this.shelf.show({ project, stored: null })
    })
  }

  async openShelved(id: string): Promise<void> {
    await this.withReader('Opening', async (reader) => {
      const shelved = await readShelved(id, reader)
      if (!shelved) throw new Error('That project is no longer in this browser.')
      await this.shelf.settle()
      this.shelf.show(shelved)
    })
  }

  /** Reading that the person waits for, and can cancel. */
  async withReader(busy: string, use: (reader: Reader) => Promise<void>): Promise<void> {
    await this.attempt(busy, () => this.reading(use))
  }

  /** For reading that the person does not wait for. It is the caller's to stop. */
  quietReader(): Reader {
    return this.host.startReader(() => {})
  }

  async saveProject(): Promise<void> {
    const { editor } = this
    if (editor.transport.take) editor.transport.stop()
    const { project, document } = editor.state
    const fileName = `${document.name}.bunraku`
    await this.attempt(`Writing ${fileName}`, async () => {
      const { tone, text } = await this.host.download(fileName, await project.export('bunraku'))
      this.shelf.noteDownloaded()
      editor.tell(tone, text)
    })
  }

  /** Puts a sound on the timeline of the current clip. */
  async openSound(given?: ChosenFile[]): Promise<void> {
    const files = given ?? (await this.pick())
    if (files.length > 1) this.editor.tell('error', 'A clip has one sound. Choose one file.')
    else if (files.length === 1) await this.attempt(`Opening ${titleOf(files)}`, () => this.soundtrack.add(files[0]))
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
    this.save(writeMotionLayerFile(layer))
  }

  /** Adds poses to the person's library: all of the files, or none. */
  async openPoses(given?: File[]): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    if (files.length === 0) return
    await this.attempt('Opening', async () => {
      const poses = await Promise.all(files.map(readPoseFile))
      for (const pose of poses) this.poses.add(pose)
      this.editor.tell('info', `Added to your poses: ${poses.map(({ name }) => name).join(', ')}.`)
    })
  }

  downloadPose(pose: SavedPose): void {
    this.save(writePoseFile(pose))
  }

  private save({ fileName, bytes }: WrittenFile): void {
    void this.host.download(fileName, bytes).then(({ tone, text }) => this.editor.tell(tone, text))
  }

  private async pick(what?: 'folder'): Promise<ChosenFile[]> {
    return (await this.host.pickFiles(what)).map((file) => chosenFile(file))
  }

  async withFiles(
    files: ChosenFile[],
    verb: string,
    use: (files: ChosenFile[], reader: Reader) => Promise<void>,
  ): Promise<void> {
    if (files.length === 0) return
    if (files.every(({ path }) => isPoseFileName(path))) return this.openPoses(files.map(({ file }) => file))
    if (files.every(({ path }) => extensionOf(path) === 'json')) return this.openLayers(files.map(({ file }) => file))
    if (files.every(isSoundFile)) return this.openSound(files)
    await this.attempt(`${verb} ${titleOf(files)}`, () => this.reading((reader) => use(files, reader)))
  }

  private async openWith(files: ChosenFile[], reader: Reader): Promise<void> {
    const [{ path, file }] = chooseFiles(files)
    const project =
      formatOf(path)?.kind === 'project'
        ? await openProjectFile(baseNameOf(path), new Uint8Array(await file.arrayBuffer()), reader.readModel)
        : projectOfModels(await reader.readFiles(files))
    await this.show(project)
  }

  private async openOrRetarget(files: ChosenFile[], reader: Reader): Promise<void> {
    const models = await reader.readFiles(files)
    if (isMotion(models[0]) && !isProp(this.performer)) await this.retarget(models, reader)
    else await this.show(projectOfModels(models))
  }

  private async retarget(motions: readonly ModelFile[], reader: Reader): Promise<void> {
    await (await import('./retargeting.ts')).retargetFiles(this.jobFor(this.performer, reader), motions)
  }

  private jobFor(onto: Actor, reader: Reader): RetargetJob {
    const report = (share: number): void => {
      if (this.reader !== reader) throw new Cancelled('The retargeting was cancelled.')
      const { step, share: shown } = this.store.getState().progress ?? {}
      if (step !== 'retargeting' || share !== shown) this.store.setState({ progress: { step: 'retargeting', share } })
    }
    return { editor: this.editor, onto, isInPlace: this.store.getState().isInPlace, report }
  }

  private async show(project: OpenProject): Promise<void> {
    // From here on it is too late to cancel.
    this.store.setState({ progress: null })
    await this.shelf.settle()
    await this.shelf.show({ project, stored: null }).save()
    this.reportWarnings(project.document.actors.flatMap(({ warnings }) => warnings))
  }

  /** One reading at a time: another takes over from the one before. A cancelled one rejects with `Cancelled`. */
  private async reading(work: (reader: Reader) => Promise<void>): Promise<void> {
    this.reader?.stop()
    const reader = this.host.startReader((progress) => this.reader === reader && this.store.setState({ progress }))
    this.reader = reader
    this.store.setState({ progress: { step: 'reading', share: 0 } })
    try {
      await work(reader)
    } catch (error) {
      throw this.reader === reader ? error : new Cancelled('The opening was cancelled.')
    } finally {
      if (this.reader === reader) this.cancel()
    }
  }

  private async attempt(busy: string, work: () => Promise<void>): Promise<void> {
    this.editor.session.setState({ notice: null })
    await this.busyWith(busy, work).catch((error: Error) => {
      if (!(error instanceof Cancelled)) this.editor.tell('error', error.message)
    })
  }

  /** The page stays alive while a file is read, so jobs can overlap. The latest is the one that is shown. */
  private async busyWith(busy: string, work: () => Promise<void>): Promise<void> {
    this.jobs.push(busy)
    this.store.setState({ busy })
    try {
      await this.host.nextPaint()
      await work()
    } finally {
      this.jobs.splice(this.jobs.indexOf(busy), 1)
      this.store.setState({ busy: this.jobs.at(-1) ?? null })
    }
  }

  private reportWarnings(warnings: readonly string[]): void {
    if (warnings.length > 0) this.editor.tell('warning', warnings.join(' '))
  }
}
