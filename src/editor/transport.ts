import { LIMITS } from '../document/limits.ts'
import { currentClipOf, durationOf, takeNamesOf } from '../document/queries.ts'
import { clamp } from '../math/scalar.ts'
import { learn, type SessionStore } from './session.ts'
import { Take } from './take.ts'

/** The playhead comes to rest on this grid, so that a key can be found again. Tracks themselves have no frame rate. */
export const FRAMES_PER_SECOND = 30

export function nearestFrame(time: number): number {
  return Math.round(time * FRAMES_PER_SECOND) / FRAMES_PER_SECOND
}

/** The clock: paused, playing or recording. */
export class Transport {
  /** Seconds into the current clip, as of this frame. */
  time = 0
  /** Of the current clip. */
  duration = 0
  take: Take | null = null
  private readonly session: SessionStore
  private readonly endGrabs: () => void

  constructor(session: SessionStore, endGrabs: () => void) {
    this.session = session
    this.endGrabs = endGrabs
  }

  measureClip(): void {
    const { document, project } = this.session.getState()
    this.duration = durationOf(currentClipOf(document), document, project.assets)
  }

  /** Moves time and tells nobody, as while a scrub bar is dragged. `seek` ends the drag. */
  scrub(time: number): void {
    this.endGrabs()
    if (this.session.getState().transport === 'playing') this.stop()
    this.time = clamp(time, 0, LIMITS.clipSeconds)
    // Recording stays armed, for another take from there.
    if (this.take) this.take = this.newTake()
  }

  seek(time: number): void {
    this.scrub(time)
    this.session.setState({ playhead: this.time })
  }

  play(): void {
    this.stop()
    if (this.duration === 0) {
      const text = 'There is nothing to play yet. Record a take, or set a key at a later time.'
      this.session.setState({ notice: { tone: 'info', text } })
      return
    }
    if (this.time >= this.duration - 0.5 / FRAMES_PER_SECOND) this.time = 0
    this.session.setState({ transport: 'playing' })
    if (this.session.getState().lessonsLearnt.includes('record')) learn(this.session, 'play')
  }

  /** Arms recording. A control that is already held is recorded from here on. */
  record(): void {
    if (this.session.getState().transport !== 'paused') this.stop()
    this.take = this.newTake()
    this.session.setState({ transport: 'recording' })
  }

  /** After a take, time goes back to where it began, ready to be watched or to have another pass added. */
  stop(): void {
    this.endGrabs()
    if (this.take) this.time = this.take.startTime
    else if (this.session.getState().transport === 'playing') this.time = nearestFrame(this.time)
    this.take = null
    this.session.setState({ transport: 'paused', playhead: this.time })
  }

  advance(seconds: number): void {
    const { transport, speed, isLooping } = this.session.getState()
    if (this.take && this.take.spans.size > 0) this.time = Math.min(this.time + seconds, LIMITS.clipSeconds)
    if (transport !== 'playing') return
    this.time += seconds * speed
    if (this.time < this.duration) return
    if (isLooping && this.duration > 0) this.time %= this.duration
    else this.seek(this.duration)
  }

  private newTake(): Take {
    const taken = takeNamesOf(currentClipOf(this.session.getState().document))
    let number = taken.length + 1
    while (taken.includes(`Take ${number}`)) number++
    return new Take(`Take ${number}`, this.time)
  }
}
