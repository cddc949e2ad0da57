import { createStore } from 'zustand/vanilla'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { clamp } from '../math/scalar.ts'
import type { Cameras } from './cameras.ts'
import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import type { Job } from './session.ts'
import type { Shot } from './shot.ts'

const PIXELS = { least: 16, most: 4096 }
const MOST_FPS = 120

export interface FilmSettings {
  width: number
  height: number
  fps: number
}

/** Draws the actors alone, away from the screen. */
export interface Film {
  expose(evaluators: readonly ActorEvaluator[], shot: Shot): Promise<ImageData>
  dispose(): void
}

interface FilmingState extends FilmSettings {
  job: Job | null
}

/** Making videos and pictures, one at a time. Whatever fails is shown as a notice. */
export class Filming {
  readonly store = createStore<FilmingState>(() => ({ width: 1280, height: 720, fps: 30, job: null }))
  /** For the actors that are on the stage now. The viewport sets this. */
  loadFilm = (_width: number, _height: number): Promise<Film> => Promise.reject(new Error('Nothing is drawn yet.'))
  private readonly editor: Editor
  private readonly cameras: Cameras
  private readonly host: Pick<FileHost, 'download'>
  private running: AbortController | null = null

  constructor(editor: Editor, cameras: Cameras, host: Pick<FileHost, 'download'>) {
    this.editor = editor
    this.cameras = cameras
    this.host = host
    editor.session.subscribe((now, before) => now.project !== before.project && this.cancel())
  }

  get state(): FilmingState {
    return this.store.getState()
  }

  configure(changes: Partial<FilmSettings>): void {
    const { width, height, fps } = { ...this.state, ...changes }
    // Encoders keep colour for blocks of two pixels by two.
    const even = (pixels: number): number => 2 * Math.round(clamp(pixels, PIXELS.least, PIXELS.most) / 2)
    this.store.setState({ width: even(width), height: even(height), fps: Math.round(clamp(fps, 1, MOST_FPS)) })
  }

  async download(what: 'video' | 'picture'): Promise<void> {
    if (this.running) return
    const { editor, cameras } = this
    const running = new AbortController()
    const { signal } = running
    const report = (step: string, share: number): void => {
      if (!signal.aborted) this.store.setState({ job: { step, share } })
    }
    this.running = running
    editor.transport.stop()
    editor.clearNotice()
    report(`Making the ${what}`, 0)
    const [settings, camera, view] = [this.state, cameras.state.chosen, cameras.presentView()]
    const isFollowing = cameras.isViewFollowing()
    let film: Film | undefined
    try {
      const { shootPicture, shootVideo } = await import('./shoot.ts')
      const loadFilm = async (): Promise<Film> => {
        film = await this.loadFilm(settings.width, settings.height)
        return film
      }
      const shoot = what === 'video' ? shootVideo : shootPicture
      const { fileName, bytes, loss } = await shoot({
        editor,
        settings,
        camera,
        view,
        isFollowing,
        loadFilm,
        report,
        signal,
      })
      signal.throwIfAborted()
      const { tone, text } = await this.host.download(fileName, bytes)
      if (loss) editor.tell('warning', `${text} It is without ${loss}.`)
      else editor.tell(tone, text)
    } catch (error) {
      if (!signal.aborted) editor.tell('error', `The ${what} could not be made. ${(error as Error).message}`)
    } finally {
      film?.dispose()
      if (this.running === running) this.cancel()
    }
  }

  cancel(): void {
    this.running?.abort()
    this.running = null
    this.store.setState({ job: null })
  }
}
