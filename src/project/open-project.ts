import { type Command, runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { parseOrExplain } from '../document/fields.ts'
import { actorOf, currentClipOf } from '../document/queries.ts'
import { checkTime, createPlayer, type Player } from '../evaluate/player.ts'
import { type Pose, readPose } from '../evaluate/pose.ts'
import type { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import type { Exported } from '../export/job.ts'
import type { ExportOptions } from '../export/options.ts'
import { type ExportFormat, runExport } from '../export/writers.ts'
import { sideFileReader } from '../formats/archive/given-files.ts'
import { baseNameOf } from '../formats/file-name.ts'
import { finished } from '../math/work.ts'
import { type NewClip, withNewClips } from '../retarget/retarget.ts'
import type { Report } from '../review/fault.ts'
import { reviewClip } from '../review/review-clip.ts'
import { addOptionsSchema, isMotion, retargetingFile } from './add-motion.ts'
import { chooseFiles } from './choose-files.ts'
import { History, type Merger } from './history.ts'
import { type ModelFile, withModel } from './import-model.ts'
import { inspect } from './inspect.ts'
import { givenFiles, readModelFiles } from './read-file.ts'
import type { AddOptions, Inspection, Project, SideFiles } from './types.ts'
import { withActorOf, withParts } from './with-parts.ts'

/** A project, with what the editor needs beyond the public interface. */
export class OpenProject implements Project {
  readonly assets: Assets
  readonly history: History<ProjectDocument>
  private readonly listeners = new Set<() => void>()
  private posing: { document: ProjectDocument; scene: SceneEvaluator } | null = null

  constructor(document: ProjectDocument, assets: Assets) {
    this.assets = assets
    this.history = new History(document)
    assets.claimFor(document)
  }

  get document(): ProjectDocument {
    return this.history.present
  }

  /** Calls back after each change of the document, until the function that it returns is called. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  async add(fileName: string, bytes: Uint8Array, sideFiles?: SideFiles, options: AddOptions = {}): Promise<void> {
    const { as, actor, inPlace } = parseOrExplain(addOptionsSchema, options, 'Add')
    const [main, ...others] = givenFiles(fileName, bytes, sideFiles)
    const files = await readModelFiles(chooseFiles([main]), sideFileReader(baseNameOf(fileName), others))
    const seemsMotion = actor !== undefined || inPlace || isMotion(files[0])
    if (as === undefined ? !seemsMotion : as === 'actor') this.addModels(files)
    else this.addClips(finished(retargetingFile(files[0], actorOf(this.document, actor), this.assets, inPlace)))
  }

  /** As one undo step. */
  addClips(clips: readonly NewClip[]): void {
    this.changing(() => this.history.push(withNewClips(this.document, clips)))
  }

  /** As one new actor, or as parts of the actor that is named. */
  addModels(files: readonly ModelFile[], actorName?: string): void {
    const { document, assets } = this
    const added =
      actorName === undefined
        ? withActorOf(files, (first) => withModel(document, first, assets), assets)
        : withParts(document, actorName, files, assets)
    this.changing(() => this.history.push(added))
  }

  /** Takes a document that was worked out from this one, as one undo step. */
  commit(document: ProjectDocument): void {
    this.changing(() => this.history.push(document))
  }

  /** Takes a document with another device's change in it. That is no step of this one's to undo. */
  takeIn(document: ProjectDocument, merger: Merger<ProjectDocument>): void {
    this.changing(() => this.history.takeIn(document, merger))
  }

  run(commands: Command[]): void {
    this.runInGroup(commands, null)
  }

  /** Runs that follow each other with the same `group` are one undo step. */
  runInGroup(commands: Command[], group: object | null): void {
    this.changing(() => this.history.push(runCommands(this.document, commands, this.assets), group))
  }

  /** Runs commands in place of what `group` has just done, as a drag does on each move. With none, it leaves no trace. */
  rerunInGroup(commands: Command[], group: object): void {
    const document = runCommands(this.history.before(group), commands, this.assets)
    this.changing(() => {
      this.history.withdraw(group)
      this.history.push(document, group)
    })
  }

  /** Makes a clip current. Only looking at one is no step to undo. */
  showClip(name: string): void {
    this.changing(() => this.history.amend(runCommands(this.document, [{ do: 'useClip', name }], this.assets)))
  }

  undo(): void {
    this.changing(() => this.history.undo())
  }

  redo(): void {
    this.changing(() => this.history.redo())
  }

  inspect(): Inspection {
    return inspect(this.document, this.assets)
  }

  check(): Report {
    return finished(reviewClip(this.document, this.assets))
  }

  pose(time: number): Pose {
    checkTime(time)
    const { document } = this
    if (this.posing?.document !== document) this.posing = { document, scene: this.newScene() }
    this.posing.scene.evaluateWithControls(time)
    return readPose(this.posing.scene.actors[0])
  }

  player(): Player {
    return createPlayer(this.newScene())
  }

  async export(format: ExportFormat, options: ExportOptions = {}): Promise<Uint8Array> {
    return (await this.exportWithReport(format, options)).bytes
  }

  exportWithReport(format: ExportFormat, options: ExportOptions = {}): Promise<Exported> {
    return runExport(this, format, options)
  }

  /** A new evaluator of the current clip. */
  newScene(): SceneEvaluator {
    return new SprungScene(this.document, currentClipOf(this.document), this.assets)
  }

  private changing(change: () => void): void {
    const before = this.document
    change()
    if (this.document === before) return
    this.assets.claimFor(this.document)
    for (const listener of this.listeners) listener()
  }
}
