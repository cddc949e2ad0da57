import { createStore } from 'zustand/vanilla'
import { DEFAULT_FALLOFF_SECONDS } from '../commands/push-path.ts'
import { type Command, runCommands } from '../commands/run.ts'
import { currentClipOf } from '../document/queries.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import { copyNumbers } from '../math/geometry.ts'
import type { Editor } from './editor.ts'
import { MotionPath, type PathPoint } from './motion-path.ts'
import { isSameControl } from './session.ts'

/** A scrub through a long clip lands somewhere new on every frame, and each frame of a path is a pose to work out. */
const MOST_NEW_FRAMES_IN_A_SCRUB = 12

export interface PathsState {
  isOn: boolean
  /** How much is shown to each side of the playhead. */
  rangeSeconds: number
  /** How far a push reaches to each side. */
  falloffSeconds: number
  /** Whether an edit near one end of a closed path does the same at the other. */
  keepsLoop: boolean
}

/** The motion path of the selected control, and the edit of it that is being tried. */
export class Paths {
  readonly store = createStore<PathsState>(() => ({
    isOn: false,
    rangeSeconds: 2,
    falloffSeconds: DEFAULT_FALLOFF_SECONDS,
    keepsLoop: true,
  }))
  private readonly editor: Editor
  private path: MotionPath | null = null
  private takePoints: readonly PathPoint[] = []
  private trial: { path: MotionPath; scene: SprungScene } | null = null

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** Null while there is none to show. A take keeps the one from before it, and works out no other. */
  get current(): MotionPath | null {
    const { selection, document, project, mode, transport } = this.editor.state
    if (!this.store.getState().isOn || !selection || mode !== 'pose') return null
    const isSame = this.path !== null && isSameControl(this.path.ref, selection)
    if (transport === 'recording') return isSame ? this.path : null
    if (!isSame || this.path?.document !== document) {
      const hasPlace = this.editor.control(selection).channels.includes('position')
      this.path = hasPlace ? new MotionPath(document, selection, project.assets) : null
      this.takePoints = []
    }
    return this.path
  }

  /** What is drawn, in order of time. */
  get points(): readonly PathPoint[] {
    const path = this.trial?.path ?? this.current
    if (!path || path.duration === 0) return []
    const { time, take } = this.editor.transport
    if (take) return this.takePoints
    const isScrubbing = this.editor.state.transport === 'paused' && time !== this.editor.state.playhead
    const { rangeSeconds } = this.store.getState()
    const points = path.pointsAround(time, rangeSeconds, isScrubbing ? MOST_NEW_FRAMES_IN_A_SCRUB : Infinity)
    if (!this.trial) this.takePoints = points
    return points
  }

  /** Shows what commands would do to a path, and changes nothing. Those that would be refused show nothing. */
  tryOut(path: MotionPath, commands: Command[]): void {
    const { assets } = this.editor.state.project
    try {
      const document = runCommands(path.document, commands, assets)
      const scene = new SprungScene(document, currentClipOf(document), assets)
      for (const { controls } of scene.actors) controls.showUnkeyed(true)
      this.trial = { path: new MotionPath(document, path.ref, assets, path), scene }
    } catch {
      this.trial = null
    }
  }

  endTrial(): void {
    this.trial = null
  }

  /** Changes the pose that is about to be drawn into that of the edit being tried. */
  showTrialPose(): void {
    if (!this.trial) return
    const { scene } = this.trial
    scene.evaluateWithControls(this.editor.transport.time)
    for (const [i, { pose, controls }] of scene.actors.entries()) {
      const shown = this.editor.evaluators[i]
      shown.pose.reset()
      shown.pose.locals.set(pose.locals)
      for (const control of controls.listed)
        for (const channel of control.channels)
          copyNumbers(shown.control(control.name)[channel].value, control[channel].value)
    }
  }
}
