import { isProp } from '../document/queries.ts'
import { isClutter } from '../formats/archive/given-files.ts'
import { baseNameOf, extensionOf } from '../formats/file-name.ts'
import { isPoseFileName } from '../formats/pose-file.ts'
import { primitiveGlb } from '../formats/primitives.ts'
import { isMotion } from '../project/add-motion.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { formatOf } from '../project/formats.ts'
import type { ModelFile } from '../project/import-model.ts'
import { openProjectFile, projectOfModels } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { checkGiven } from '../project/read-file.ts'
import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import type { FileJobs } from './file-jobs.ts'
import type { LibraryFiles } from './library-files.ts'
import { readShelved } from './read-shelved.ts'
import { type ChosenFile, chosenFile, type Reader, titleOf } from './reader.ts'
import type { Retargeter } from './retargeter.ts'
import type { Rigging } from './rigging.ts'
import type { SampleId } from './sample-list.ts'
import type { Shelf } from './shelf.ts'
import { isSoundFile, type Soundtrack } from './soundtrack.ts'

/** A motion of these kinds often comes with a mesh. A glTF or a VRM that has one is a character. */
const MOTION_EXTENSIONS = ['bvh', 'vrma', 'fbx']

const mainsOf = (files: readonly ChosenFile[]): ChosenFile[] =>
  files.filter(({ path }) => formatOf(path)?.kind === 'model' && !isClutter(path))

/** Each model by itself, with all of the side files. */
async function readEach(files: ChosenFile[], reader: Reader): Promise<ModelFile[]> {
  const mains = mainsOf(files)
  const sideFiles = files.filter((file) => !mains.includes(file))
  const groups = mains.length > 1 ? mains.map((main) => [main, ...sideFiles]) : [files]
  const models: ModelFile[] = []
  for (const group of groups) models.push((await reader.readFiles(group))[0])
  return models
}

/** Works out what a file is for, and takes it there. Whatever fails is shown, and leaves the open project as it was. */
export class Files {
  readonly jobs: FileJobs
  /** That of the jobs. */
  readonly store: FileJobs['store']
  private readonly editor: Editor
  private readonly shelf: Shelf
  private readonly libraryFiles: LibraryFiles
  private readonly retargeter: Retargeter
  private readonly rigging: Rigging
  private readonly soundtrack: Soundtrack
  private readonly host: FileHost

  constructor(
    editor: Editor,
    shelf: Shelf,
    jobs: FileJobs,
    libraryFiles: LibraryFiles,
    retargeter: Retargeter,
    rigging: Rigging,
    soundtrack: Soundtrack,
    host: FileHost,
  ) {
    this.editor = editor
    this.shelf = shelf
    this.jobs = jobs
    this.store = jobs.store
    this.retargeter = retargeter
    this.libraryFiles = libraryFiles
    this.rigging = rigging
    this.soundtrack = soundtrack
    this.host = host
  }

  /** Unlike the rest, this passes its failure on, for a script to catch. */
  async openBytes(fileName: string, bytes: Uint8Array): Promise<void> {
    checkGiven(fileName, bytes)
    const file = chosenFile(new File([bytes as Uint8Array<ArrayBuffer>], fileName))
    if (isSoundFile(file)) return this.soundtrack.add(file)
    await this.jobs.busyWith(`Opening ${titleOf([file])}`, () =>
      this.jobs.reading((reader) => this.openWith([file], reader)),
    )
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
    await this.addWith(given ?? (await this.pick()), async (files, reader) => {
      const owner = editor.state.mode === 'rest' ? this.rigging.actor.name : undefined
      const models = await reader.readFiles(files)
      if (owner === undefined && isMotion(models[0])) return this.retargeter.give(models, reader)
      editor.state.project.addModels(models, owner)
      const ofActor = editor.state.document.actors.at(-1)?.warnings ?? []
      this.reportWarnings(owner === undefined ? ofActor : models.flatMap(({ model }) => model.warnings))
    })
  }

  /** The animations of each file, with a mesh or without, become clips of the performer: all of them, or none. */
  async addMotions(given?: ChosenFile[]): Promise<void> {
    await this.addWith(given ?? (await this.pick()), async (files, reader) =>
      this.retargeter.give(await readEach(files, reader), reader),
    )
  }

  /** A motion is for the character on the stage. While a rig is being built, all but a project is for that rig. */
  async drop(files: ChosenFile[]): Promise<void> {
    const isProject = files.some(({ path }) => formatOf(path)?.kind === 'project')
    if (isProject) await this.open(files)
    else if (this.editor.state.mode === 'rest') await this.add(files)
    else if (mainsOf(files).length > 1) await this.addWith(files, (_, reader) => this.retargetAll(files, reader))
    else await this.withFiles(files, 'Opening', (_, reader) => this.openOrRetarget(files, reader))
  }

  async openSample(id: SampleId): Promise<void> {
    this.jobs.cancel()
    await this.jobs.attempt('Opening the sample', async () => {
      const project = await this.host.openSample(id)
      await this.shelf.settle()
      this.shelf.show({ project, stored: null })
    })
  }

  async openShelved(id: string): Promise<void> {
    await this.jobs.withReader('Opening', async (reader) => {
      const shelved = await readShelved(id, reader)
      if (!shelved) throw new Error('That project is no longer in this browser.')
      await this.shelf.settle()
      this.shelf.show(shelved)
    })
  }

  async saveProject(): Promise<void> {
    const { editor } = this
    if (editor.transport.take) editor.transport.stop()
    const { project, document } = editor.state
    const fileName = `${document.name}.bunraku`
    await this.jobs.attempt(`Writing ${fileName}`, async () => {
      const { tone, text } = await this.host.download(fileName, await project.export('bunraku'))
      this.shelf.noteDownloaded()
      editor.tell(tone, text)
    })
  }

  /** Puts a sound on the timeline of the current clip. */
  async openSound(given?: ChosenFile[]): Promise<void> {
    const files = given ?? (await this.pick())
    if (files.length > 1) this.editor.tell('error', 'A clip has one sound. Choose one file.')
    else if (files.length === 1)
      await this.jobs.attempt(`Opening ${titleOf(files)}`, () => this.soundtrack.add(files[0]))
  }

  private async addWith(
    files: ChosenFile[],
    add: (files: ChosenFile[], reader: Reader) => Promise<void>,
  ): Promise<void> {
    await this.withFiles(files, 'Adding', async (given, reader) => {
      await add(given, reader)
      this.store.setState(({ additions }) => ({ additions: additions + 1 }))
    })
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
    if (files.every(({ path }) => isPoseFileName(path)))
      return this.libraryFiles.openPoses(files.map(({ file }) => file))
    if (files.every(({ path }) => extensionOf(path) === 'json'))
      return this.libraryFiles.openLayers(files.map(({ file }) => file))
    if (files.every(isSoundFile)) return this.openSound(files)
    await this.jobs.withReader(`${verb} ${titleOf(files)}`, (reader) => use(files, reader))
  }

  private async openWith(files: ChosenFile[], reader: Reader): Promise<void> {
    const [{ path, file }] = chooseFiles(files)
    const project =
      formatOf(path)?.kind === 'project'
        ? await openProjectFile(baseNameOf(path), new Uint8Array(await file.arrayBuffer()), reader.readModel)
        : projectOfModels(await reader.readFiles(files))
    await this.show(project)
  }

  private async retargetAll(files: ChosenFile[], reader: Reader): Promise<void> {
    const models = await readEach(files, reader)
    const character = models.find((file) => !isMotion(file) && !MOTION_EXTENSIONS.includes(extensionOf(file.fileName)))
    if (character) throw new Error(`${character.fileName} is a model. Drop it by itself, and then any motions for it.`)
    await this.retargeter.give(models, reader)
  }

  private async openOrRetarget(files: ChosenFile[], reader: Reader): Promise<void> {
    const models = await reader.readFiles(files)
    if (isMotion(models[0]) && !isProp(this.retargeter.performer)) await this.retargeter.give(models, reader)
    else await this.show(projectOfModels(models))
  }

  private async show(project: OpenProject): Promise<void> {
    // From here on it is too late to cancel.
    this.store.setState({ progress: null })
    await this.shelf.settle()
    await this.shelf.show({ project, stored: null }).save()
    this.reportWarnings(project.document.actors.flatMap(({ warnings }) => warnings))
  }

  private reportWarnings(warnings: readonly string[]): void {
    if (warnings.length > 0) this.editor.tell('warning', warnings.join(' '))
  }
}
