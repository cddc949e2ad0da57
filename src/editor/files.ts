import { isProp } from '../document/queries.ts'
import { baseNameOf, extensionOf } from '../formats/file-name.ts'
import { isPoseFileName } from '../formats/pose-file.ts'
import { primitiveGlb } from '../formats/primitives.ts'
import { isMotion } from '../project/add-motion.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { formatOf } from '../project/formats.ts'
import { openProjectFile, projectOfModels } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { checkGiven } from '../project/read-file.ts'
import { modelsAmong, readEach, readMotions } from './chosen-models.ts'
import type { FileHost } from './file-host.ts'
import type { FileJobs } from './file-jobs.ts'
import { type ChosenFile, chosenFile, type Reader, titleOf } from './reader.ts'
import { isSoundFile } from './soundtrack.ts'
import type { Studio } from './studio.ts'

type Parts = Pick<Studio, 'editor' | 'shelf' | 'libraryFiles' | 'retargeter' | 'rigging' | 'sound'>

/** Works out what a file is for, and takes it there. Whatever fails is shown, and leaves the open project as it was. */
export class Files {
  readonly jobs: FileJobs
  /** That of the jobs. */
  readonly store: FileJobs['store']
  private readonly studio: Parts
  private readonly host: FileHost

  constructor(studio: Parts, jobs: FileJobs, host: FileHost) {
    this.studio = studio
    this.jobs = jobs
    this.store = jobs.store
    this.host = host
  }

  /** Unlike the rest, this passes its failure on, for a script to catch. */
  async openBytes(fileName: string, bytes: Uint8Array): Promise<void> {
    checkGiven(fileName, bytes)
    const file = chosenFile(new File([bytes as Uint8Array<ArrayBuffer>], fileName))
    if (isSoundFile(file)) return this.studio.sound.add(file)
    await this.jobs.busyWith(`Opening ${titleOf([file])}`, () =>
      this.jobs.reading((reader) => this.openWith([file], reader)),
    )
  }

  /** A model with its side files, some images, a zip or a project. Without files, the person is asked for some. */
  async open(given?: ChosenFile[]): Promise<void> {
    await this.withFiles(given ?? (await this.pick()), 'Opening', (files, reader) => this.openWith(files, reader))
  }

  /** An actor with nothing in it yet, to build on. */
  async openEmpty(): Promise<void> {
    const { editor, rigging } = this.studio
    const file = new File([primitiveGlb('point', [1, 1, 1]) as Uint8Array<ArrayBuffer>], 'Puppet.glb')
    await this.withFiles([chosenFile(file)], 'Opening', async (files, reader) => {
      await this.openWith(files, reader)
      editor.clearNotice()
      rigging.setMode('rest')
    })
  }

  async openFolder(): Promise<void> {
    await this.open(await this.pick('folder'))
  }

  /** Like `open`, but what is read joins the open project: as an actor, or in Rest mode as parts of the one in hand. */
  async add(given?: ChosenFile[]): Promise<void> {
    const { editor, retargeter, rigging } = this.studio
    await this.addWith(given ?? (await this.pick()), async (files, reader) => {
      const owner = editor.state.mode === 'rest' ? rigging.actor.name : undefined
      const models = await reader.readFiles(files)
      if (owner === undefined && isMotion(models[0])) return retargeter.give(models, reader)
      editor.state.project.addModels(models, owner)
      // That a prop has no arms or legs is no news.
      const added = owner === undefined ? editor.state.document.actors.at(-1) : undefined
      this.reportWarnings(added && !isProp(added) ? added.warnings : models.flatMap(({ model }) => model.warnings))
    })
  }

  /** The animations of each file, with a mesh or without, become clips of the performer: all of them, or none. */
  async addMotions(given?: ChosenFile[], read = readEach): Promise<void> {
    await this.addWith(given ?? (await this.pick()), async (files, reader) =>
      this.studio.retargeter.give(await read(files, reader), reader),
    )
  }

  /** A motion or a prop is for the character on the stage. While a rig is being built, all but a project is for that rig. */
  async drop(files: ChosenFile[]): Promise<void> {
    const isProject = files.some(({ path }) => formatOf(path)?.kind === 'project')
    if (isProject) await this.open(files)
    else if (this.studio.editor.state.mode === 'rest') await this.add(files)
    else if (modelsAmong(files).length > 1) await this.addMotions(files, readMotions)
    else await this.withFiles(files, 'Opening', (_, reader) => this.takeDropped(files, reader))
  }

  /** Puts a sound on the timeline of the current clip. */
  async openSound(given?: ChosenFile[]): Promise<void> {
    const files = given ?? (await this.pick())
    if (files.length > 1) this.studio.editor.tell('error', 'A clip has one sound. Choose one file.')
    else if (files.length === 1)
      await this.jobs.attempt(`Opening ${titleOf(files)}`, () => this.studio.sound.add(files[0]))
  }

  private async addWith(
    files: ChosenFile[],
    add: (files: ChosenFile[], reader: Reader) => Promise<void>,
  ): Promise<void> {
    await this.withFiles(files, 'Adding', async (given, reader) => {
      await add(given, reader)
      this.noteAddition()
    })
  }

  private noteAddition(): void {
    this.store.setState(({ additions }) => ({ additions: additions + 1 }))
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
      return this.studio.libraryFiles.openPoses(files.map(({ file }) => file))
    if (files.every(({ path }) => extensionOf(path) === 'json'))
      return this.studio.libraryFiles.openLayers(files.map(({ file }) => file))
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

  private async takeDropped(files: ChosenFile[], reader: Reader): Promise<void> {
    const { editor, retargeter, shelf } = this.studio
    const models = await reader.readFiles(files)
    const hasCharacter = !isProp(retargeter.performer)
    if (hasCharacter && isMotion(models[0])) return retargeter.give(models, reader)
    const alone = projectOfModels(models)
    // On a sample that was only looked at, a bare mesh is more likely a character to rig.
    const isAtWork = hasCharacter && shelf.store.getState().saving !== 'untouched'
    const isDrawing = formatOf(chooseFiles(files)[0].path)?.kind === 'image'
    if (!isAtWork || isDrawing || !isProp(alone.document.actors[0])) return this.show(alone)
    editor.state.project.addModels(models)
    this.noteAddition()
    const { warnings } = models[0].model
    const added = `${alone.document.name} is added. Clips > Ground can make it ground. To open it alone, use Project > Open.`
    editor.tell(warnings.length > 0 ? 'warning' : 'info', [added, ...warnings].join(' '))
  }

  private async show(project: OpenProject): Promise<void> {
    // From here on it is too late to cancel.
    this.store.setState({ progress: null })
    await this.studio.shelf.settle()
    await this.studio.shelf.show({ project, stored: null }).save()
    this.reportWarnings(project.document.actors.flatMap(({ warnings }) => warnings))
  }

  private reportWarnings(warnings: readonly string[]): void {
    if (warnings.length > 0) this.studio.editor.tell('warning', warnings.join(' '))
  }
}
