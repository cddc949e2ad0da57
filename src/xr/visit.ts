import { leadStature } from '../editor/actor-size.ts'
import { CaptureDrive } from '../interaction/capture/capture-drive.ts'
import { Pointers } from '../interaction/room/pointers.ts'
import type { View } from '../viewport/view.ts'
import { type Comfort, comfort } from './comfort.ts'
import { playCue } from './cues.ts'
import { copyPose } from './input-source.ts'
import { InputSources } from './input-sources.ts'
import { Layout } from './layout.ts'
import { surfaces } from './surfaces.ts'

/** One stay in the headset: it ties a WebXR session's frames and events to the pointers and the layout. */
export class Visit {
  readonly layout = new Layout()
  readonly pointers: Pointers
  private readonly view: View
  private readonly session: XRSession
  private readonly sources: InputSources
  private readonly drive: CaptureDrive
  private readonly head = { position: this.layout.head, rotation: this.layout.headRotation }
  private readonly audio = new AudioContext()
  private readonly listening = new AbortController()
  private lastMilliseconds: number | null = null
  private needsArranging = true
  private hasSeenHead = false

  constructor(view: View, session: XRSession, space: XRReferenceSpace) {
    const { signal } = this.listening
    const { editor, handles, stage, tools } = view
    this.view = view
    this.session = session
    this.sources = new InputSources(session, space, signal)
    this.drive = new CaptureDrive(editor, view.capture, stage)
    view.capture.store.setState({ isAvailable: true })
    if (view.company) view.company.room = { stage, head: this.head, inputs: this.sources.inputs }
    this.pointers = new Pointers(
      {
        editor,
        handles,
        tools,
        stage,
        widgets: surfaces,
        cue: (cue, input) => playCue(cue, input, this.sources, this.audio),
      },
      () => view.capture.isOn,
    )
    // A hidden session gets no frames, so this cannot wait for one.
    session.addEventListener('visibilitychange', () => session.visibilityState !== 'visible' && this.interrupt(), {
      signal,
    })
    space.addEventListener('reset', () => this.recentre(), { signal })
    const stop = editor.session.subscribe((now, before) => {
      if (now.project !== before.project) this.arrangeStage()
    })
    signal.addEventListener('abort', stop)
    this.suit(comfort.getState())
    signal.addEventListener(
      'abort',
      comfort.subscribe((now) => this.suit(now)),
    )
    signal.addEventListener(
      'abort',
      view.follow.onShift((shift) => stage.slide(shift)),
    )
  }

  frame(frame: XRFrame, space: XRReferenceSpace): void {
    const { layout } = this
    const viewer = frame.getViewerPose(space)
    if (viewer) this.followHead(viewer)
    if (this.session.visibilityState !== 'visible') return
    const milliseconds = frame.predictedDisplayTime ?? performance.now()
    for (const surface of surfaces) surface.measure()
    const seconds = (milliseconds - (this.lastMilliseconds ?? milliseconds)) / 1000
    const { capture } = this.view
    this.sources.read(frame, space, layout.head, capture.isOn && capture.state.parts.fingers)
    this.pointers.step(this.sources.inputs, seconds)
    this.drive.step(viewer && !viewer.emulatedPosition ? this.head : null, this.sources.inputs, seconds)
    this.lastMilliseconds = milliseconds
  }

  /** Brings the stage and the panels before the person. */
  arrange(size: Layout['size']): void {
    this.needsArranging = false
    this.layout.size = size
    // Ground that slides under one's own feet turns the stomach.
    if (size === 'lifeSize' && this.view.editor.state.document.actors.some(({ isGround }) => isGround))
      this.view.follow.store.setState({ isOn: false })
    this.layout.arrangePanels()
    this.arrangeStage()
    this.pointers.recentre()
  }

  leave(): void {
    // It refuses if the session is already ending.
    this.session.end().catch(() => {})
  }

  dispose(): void {
    this.interrupt()
    this.stopCapture()
    this.view.capture.store.setState({ isAvailable: false })
    this.listening.abort()
    void this.audio.close()
  }

  private suit(chosen: Comfort): void {
    this.layout.comfort = chosen
    this.view.cameras.isLeftHanded = chosen.isLeftHanded
    this.view.capture.store.setState({ isSeated: chosen.isSeated })
    this.recentre()
  }

  private arrangeStage(): void {
    const { editor, stage, follow } = this.view
    this.stopCapture()
    const stature = leadStature(editor.state)
    follow.recentre(stature.extent)
    this.layout.arrangeStage(stage, follow.centre, stature)
  }

  private followHead(viewer: XRViewerPose): void {
    const { layout, view } = this
    const moveHead = (): void => copyPose(viewer, layout.head, layout.headRotation)
    // A session can begin with a guess at where the head is, which may be at the floor.
    if (!this.hasSeenHead && !viewer.emulatedPosition) this.hasSeenHead = this.needsArranging = true
    // People recentre to get things back in front of them, but nothing may move under a hand that holds it.
    if (this.needsArranging && (view.editor.grabs.all.length > 0 || view.capture.isOn)) {
      layout.keepInView(view.stage, moveHead)
      this.needsArranging = false
    } else moveHead()
    if (this.needsArranging) this.arrange(layout.size)
  }

  private recentre(): void {
    this.pointers.recentre()
    this.drive.recentre()
    this.needsArranging = true
  }

  private stopCapture(): void {
    this.view.capture.stop()
    this.drive.end()
  }

  private interrupt(): void {
    this.drive.interrupt()
    this.pointers.interrupt()
    this.lastMilliseconds = null
  }
}
