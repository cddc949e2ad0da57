import { PerspectiveCamera, Quaternion, Vector3 } from 'three'
import { type Cameras, rootTurnOf } from '../../editor/cameras.ts'
import type { Editor } from '../../editor/editor.ts'
import { shotThrough, subjectOf } from '../../editor/shot.ts'
import type { Steering } from '../../editor/steering.ts'

/** Notches of the wheel that follow each other this closely are one move. */
const WHEEL_PAUSE_MS = 300
/** How far ahead the point that is orbited lies at least, and for a turn on the spot, in lengths of the character. */
const PIVOT = { least: 0.3, onTheSpot: 1e-4 }

const [ahead, turn] = [new Vector3(), new Quaternion()]

/** Orbit controls move a stand-in, and this holds the chosen camera's root to it, so that it is keyed or recorded. */
export class CameraDrag {
  readonly standIn = new PerspectiveCamera()
  private readonly editor: Editor
  private readonly cameras: Cameras
  /** Orbiting keeps the horizon level, so a camera's own roll is put back afterwards. */
  private readonly roll = new Quaternion()
  private readonly startPosition = new Vector3()
  private steering: Steering | null = null
  private cause: MouseEvent | null = null
  private isMoving = false

  constructor(editor: Editor, cameras: Cameras) {
    this.editor = editor
    this.cameras = cameras
  }

  /** Orbit controls do not say which press or notch they answer. */
  notice(event: MouseEvent): void {
    if (!this.isMoving) this.cause = event
  }

  start(pivot: Vector3): void {
    const { editor, standIn, cause } = this
    const shot = shotThrough(editor.evaluators, this.cameras.state.chosen)
    if (!shot) return
    const { middle, extent } = subjectOf(editor)
    if (!this.steering || this.steering.grab.isOver) {
      this.steering = null
      this.startPosition.copy(standIn.position.fromArray(shot.position))
      turn.fromArray(shot.rotation)
    } else turn.multiplyQuaternions(standIn.quaternion, this.roll)
    ahead.set(0, 0, -1).applyQuaternion(turn)
    const depth = Math.max(pivot.fromArray(middle).sub(standIn.position).dot(ahead), PIVOT.least * extent)
    const isOnTheSpot = cause?.type === 'pointerdown' && cause.altKey
    standIn.lookAt(pivot.copy(standIn.position).addScaledVector(ahead, isOnTheSpot ? PIVOT.onTheSpot * extent : depth))
    standIn.updateMatrix()
    this.roll.copy(standIn.quaternion).invert().multiply(turn)
    this.isMoving = true
    // In a take, holding still is part of the performance.
    if (editor.transport.take) this.hold()
  }

  move(): void {
    const { editor, standIn, steering: held } = this
    const hasMoved = held !== null || standIn.position.distanceTo(this.startPosition) > 1e-9
    const steering = this.isMoving && hasMoved ? this.hold() : null
    if (!steering) return
    const { actor } = editor.evaluatorOf(steering.grab.ref.actor)
    standIn.position.toArray(steering.asked.position)
    steering.asked.rotation = rootTurnOf(actor, turn.multiplyQuaternions(standIn.quaternion, this.roll).toArray())
    steering.apply()
  }

  end(): void {
    this.isMoving = false
    if (this.cause?.type !== 'wheel') this.finish()
  }

  endWheel(): void {
    if (!this.isMoving && performance.now() - (this.cause?.timeStamp ?? 0) > WHEEL_PAUSE_MS) this.finish()
  }

  finish(): void {
    const { steering } = this
    this.steering = null
    if (steering) this.editor.grabs.release(steering.grab)
  }

  /** Whether there was a move to call off. */
  cancel(): boolean {
    const { steering } = this
    this.steering = null
    this.isMoving = false
    if (steering) this.editor.grabs.cancel(steering.grab)
    return steering !== null
  }

  private hold(): Steering | null {
    const { chosen } = this.cameras.state
    if (chosen !== null) this.steering ??= this.editor.grabs.steer({ actor: chosen, control: 'root' })
    this.isMoving = this.steering !== null
    return this.steering
  }
}
