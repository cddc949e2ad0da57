import { quat, vec3 } from 'gl-matrix'
import { type Capture, READYING_SECONDS } from '../../editor/capture.ts'
import { wrappedInto } from '../../editor/clip-time.ts'
import type { Editor } from '../../editor/editor.ts'
import type { Notice } from '../../editor/session.ts'
import type { Transport } from '../../editor/transport.ts'
import { newVec3, rotateAbout, Y_AXIS } from '../../math/geometry.ts'
import { wrapRadians } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { PointerInput } from '../room/pointer-input.ts'
import type { Stage } from '../stage.ts'
import { newPlace } from './body-pose.ts'
import { CapturedBody, handOn } from './captured-body.ts'
import { type Place, yawOf } from './performer.ts'
import { placeStage } from './stage-for-capture.ts'

const GET_READY = 'Look ahead, at ease. For an exact reach, hold both arms out.'
const PERFORM = 'The character follows you. Press Record to make a take.'
const FINISH = 'Perform. Poke Record to finish.'

/** Runs a capture, from its calibration to its end. It is stepped before the editor's frame. */
export class CaptureDrive {
  private readonly editor: Editor
  private readonly capture: Capture
  private readonly stage: Stage
  private body: CapturedBody | null = null
  private stageBefore: Stage['placement'] | null = null
  private calibratingSeconds = 0
  private keyingSeconds = 0
  private hasRecorded = false
  private needsRebase = false
  private readonly lastHead = newPlace()
  private said: Notice | null = null

  constructor(editor: Editor, capture: Capture, stage: Stage) {
    this.editor = editor
    this.capture = capture
    this.stage = stage
  }

  /** `head` is null while the headset does not know where it is. */
  step(head: Place | null, inputs: Iterable<PointerInput>, seconds: number): void {
    const { capture, editor } = this
    const { transport } = editor
    if (this.body && this.isOver(this.body)) capture.stop()
    if (!capture.isOn) return void this.end()
    const body = this.body ?? this.begin()
    this.hasRecorded ||= transport.take !== null
    body.controls.forgetReleased()
    if (head) this.followRoom(body, head, inputs, seconds)
    // Taking hold would set a paused take going, or fight a scrub bar that is being dragged.
    const isWaiting = transport.take ? transport.state.takeClock === 'halted' : transport.time !== editor.state.playhead
    if (isWaiting) return void this.say(null)
    body.drive(head, inputs, timeAfter(transport, seconds), seconds)
    if (head && this.isCalibrating && this.stageBefore) placeStage(this.stage, body)
    if (transport.take) this.say(FINISH)
    else if (capture.state.phase === 'keying') this.countToKey(body, seconds)
    else this.say(this.isCalibrating ? `${GET_READY} ${Math.ceil(this.calibratingSeconds)}` : PERFORM)
  }

  /** The room's coordinates have changed. */
  recentre(): void {
    this.needsRebase = true
  }

  /** For when the person's attention is taken away. It must come before the editor's own, which would key the pose. */
  interrupt(): void {
    this.body?.controls.letGo()
  }

  /** Lets go of the character, and puts the stage back. */
  end(): void {
    if (!this.body) return
    this.body.controls.letGo()
    if (this.stageBefore) this.stage.place(...this.stageBefore)
    this.body = this.stageBefore = null
    this.say(null)
  }

  private get isCalibrating(): boolean {
    const { take, state } = this.editor.transport
    return take ? state.count > 0 : this.calibratingSeconds > 0
  }

  private isOver({ actor }: CapturedBody): boolean {
    const { transport, mode, document } = this.editor.state
    const isTakeOver = this.hasRecorded && transport !== 'recording'
    return isTakeOver || transport === 'playing' || mode !== 'pose' || !document.actors.includes(actor)
  }

  private begin(): CapturedBody {
    const { capture, stage } = this
    const movesBody = capture.drives('head') || capture.drives('hands') || capture.drives('body')
    this.stageBefore = movesBody ? stage.placement : null
    this.calibratingSeconds = movesBody ? READYING_SECONDS : 0
    this.keyingSeconds = READYING_SECONDS
    this.hasRecorded = this.needsRebase = false
    this.body = new CapturedBody(this.editor, capture)
    return this.body
  }

  private followRoom({ performer }: CapturedBody, head: Place, inputs: Iterable<PointerInput>, seconds: number): void {
    const { lastHead, stageBefore } = this
    if (this.needsRebase) {
      performer.rebase(lastHead, head)
      const radians = wrapRadians(yawOf(head.rotation) - yawOf(lastHead.rotation))
      if (stageBefore) {
        const position = vec3.subtract(newVec3(), stageBefore[0], lastHead.position) as Vec3
        vec3.add(position, head.position, rotateAbout(position, position, Y_AXIS, radians))
        this.stageBefore = [position, stageBefore[1] + radians, stageBefore[2]]
      }
    }
    if (this.isCalibrating || !performer.isCalibrated)
      performer.calibrate(head, handOn('left', inputs)?.wrist, handOn('right', inputs)?.wrist)
    this.calibratingSeconds -= seconds
    this.needsRebase = false
    vec3.copy(lastHead.position, head.position)
    quat.copy(lastHead.rotation, head.rotation)
  }

  private countToKey(body: CapturedBody, seconds: number): void {
    this.keyingSeconds -= seconds
    if (this.keyingSeconds > 0) return void this.say(`Hold the pose. ${Math.ceil(this.keyingSeconds)}`)
    body.controls.key()
    this.capture.stop()
    this.end()
  }

  /** It never clears what something else has said. */
  private say(text: string | null): void {
    if (text === (this.said?.text ?? null)) return
    const { session, state } = this.editor
    const notice: Notice | null = text === null ? null : { tone: 'info', text }
    if (notice || state.notice === this.said) session.setState({ notice })
    this.said = notice
  }
}

function timeAfter({ time, rate, loopRange: loop }: Transport, seconds: number): number {
  const ahead = time + rate * seconds
  return loop && rate > 0 && ahead >= loop.to ? wrappedInto(loop, ahead) : ahead
}
