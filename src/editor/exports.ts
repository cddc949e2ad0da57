import { createStore } from 'zustand/vanilla'
import { assetIdsOf } from '../document/assets.ts'
import type { Actor, AssetId, ProjectDocument } from '../document/document.ts'
import { currentClipOf, isCamera, isProp, partOf } from '../document/queries.ts'
import type { Exported, ExportReport } from '../export/job.ts'
import type { CheckedOptions, ExportOptions } from '../export/options.ts'
import { keptText, totalOf } from '../export/report-text.ts'
import { type AnimationFormat, isVrm, writerOf } from '../export/writers.ts'
import { safeFileName } from '../formats/file-name.ts'
import type { ClipRange } from './clip-time.ts'
import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import { isCarry, isSolid } from './props.ts'
import { Cancelled } from './reader.ts'
import type { Job } from './session.ts'

/** All that another thread needs for an export. */
export interface ExportRequest {
  document: ProjectDocument
  files: Map<AssetId, Uint8Array>
  format: AnimationFormat
  options: ExportOptions
}

export interface ExportWorker {
  run(request: ExportRequest, onProgress: (share: number) => void): Promise<Exported>
  /** Ends the work at once, and `run` rejects with `Cancelled`. */
  stop(): void
}

export interface ExportsState extends Pick<CheckedOptions, 'fps' | 'tolerance' | 'inPlace'> {
  format: AnimationFormat
  /** Until one is chosen, it is the scene if a character carries something, and else the character. */
  contents: CheckedOptions['contents'] | null
  /** A list is of those that were ticked, which may since have gone. */
  clips: 'all' | 'current' | string[]
  range: ClipRange | null
  job: Job | null
  last: { fileName: string; byteCount: number; report: ExportReport } | null
}

/** What is to be exported, the export that is under way, and the report of the last. */
export class Exports {
  readonly store = createStore<ExportsState>(() => ({
    format: 'glb',
    contents: null,
    clips: 'all',
    range: null,
    inPlace: false,
    fps: 60,
    tolerance: 0.001,
    job: null,
    last: null,
  }))
  private readonly editor: Editor
  private readonly host: FileHost
  private worker: ExportWorker | null = null

  constructor(editor: Editor, host: FileHost) {
    this.editor = editor
    this.host = host
    editor.session.subscribe(({ project }, before) => {
      if (project !== before.project) this.store.setState({ clips: 'all', range: null, last: null })
    })
  }

  /** The one whose control is selected, or else the first character that the current clip moves. A camera leaves only with its scene. */
  get actor(): Actor {
    const { document, selection } = this.editor.state
    const { parts } = currentClipOf(document)
    return (
      document.actors.find((actor) => actor.name === selection?.actor && !isCamera(actor)) ??
      document.actors.find((actor) => !isProp(actor) && parts.some((part) => part.actor === actor.name)) ??
      document.actors[0]
    )
  }

  /** The settings, less those that the format has no use for. */
  get options(): ExportOptions {
    const { format, contents: chosen, clips, range, inPlace, fps, tolerance } = this.store.getState()
    const { document } = this.editor.state
    const { contents: offered, holdsOneClip } = writerOf(format)
    const ticked = document.clips.map(({ name }) => name).filter((name) => Array.isArray(clips) && clips.includes(name))
    const names = holdsOneClip || clips === 'current' ? [document.currentClip] : clips === 'all' ? undefined : ticked
    const wanted = chosen ?? (!inPlace && this.carriedIn(names).length > 0 ? 'scene' : 'character')
    const contents = offered.includes(wanted) ? wanted : 'character'
    return {
      actor: this.actor.name,
      contents,
      clips: names,
      ...range,
      inPlace: inPlace && contents !== 'scene',
      fps,
      tolerance,
    }
  }

  /** The props that ride on a joint in some of these clips, or in any. */
  carriedIn(clipNames?: readonly string[]): string[] {
    const { actors, clips } = this.editor.state.document
    const chosen = clips.filter(({ name }) => clipNames?.includes(name) ?? true)
    const isCarried = (actor: Actor): boolean => chosen.some((clip) => partOf(clip, actor).pins.some(isCarry))
    return actors.filter((actor) => isSolid(actor) && isCarried(actor)).map(({ name }) => name)
  }

  get fileName(): string {
    const { actor, options } = this
    const { document, project } = this.editor.state
    const { format } = this.store.getState()
    const extension = format === 'glb' && isVrm(actor, project.assets, options) ? 'vrm' : format
    if (options.contents === 'scene') return safeFileName(`${document.name} scene.${extension}`)
    const usual = options.contents === 'animation' ? 'clips' : 'animated'
    return safeFileName(`${actor.name} ${options.clips?.length === 1 ? options.clips[0] : usual}.${extension}`)
  }

  /** Exports the project as it is now. Work can go on meanwhile. */
  async start(): Promise<void> {
    const { editor, store } = this
    editor.transport.endTake()
    this.cancel()
    const { document, project } = editor.state
    const { fileName, options, actor } = this
    const omitsMoves = document.clips
      .filter(({ name }) => options.clips?.includes(name) ?? true)
      .flatMap((clip) => (options.contents === 'scene' ? clip.parts : partOf(clip, actor)))
      .some(({ unkeyed }) => unkeyed.length > 0)
    const step = `Writing ${fileName}`
    const worker = this.host.startExportWorker()
    this.worker = worker
    editor.clearNotice()
    store.setState({ job: { step, share: 0 }, last: null })
    try {
      const ids = assetIdsOf(document)
      const files = new Map(ids.map((id) => [id, project.assets.bytes(id)]))
      const { bytes, report } = await worker.run(
        { document, files, format: store.getState().format, options },
        (share) => {
          if (this.worker === worker) store.setState({ job: { step, share } })
        },
      )
      if (this.worker !== worker) return
      this.cancel()
      if (omitsMoves) report.warnings.push('It is without the moves that are not keyed.')
      const { tone, text } = await this.host.download(fileName, bytes)
      store.setState({ last: { fileName, byteCount: bytes.length, report } })
      const words = [text, `${keptText(totalOf(report.clips))}.`, ...report.warnings.slice(0, 2)]
      editor.tell(tone === 'info' && report.warnings.length > 0 ? 'warning' : tone, words.join(' '))
    } catch (error) {
      if (this.worker === worker) this.cancel()
      if (!(error instanceof Cancelled)) editor.tell('error', (error as Error).message)
    }
  }

  cancel(): void {
    this.worker?.stop()
    this.worker = null
    this.store.setState({ job: null })
  }
}
