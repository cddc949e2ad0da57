import { createStore } from 'zustand/vanilla'
import { LIMITS } from '../document/limits.ts'
import { currentClipOf, durationOf } from '../document/queries.ts'
import { clamp } from '../math/scalar.ts'
import type { ClipRange } from './clip-time.ts'
import { FRAMES_PER_SECOND, nearestFrame, wrappedInto } from './clip-time.ts'
import {
  faultInRanges,
  missesPunch,
  PLAIN_RECORDING,
  type RecordSettings,
  startOfRecording,
} from './record-settings.ts'
import type { Notice } from './session.ts'
import { learn, type SessionStore } from './session.ts'
import { nextTakeName, Take } from './take.ts'
import { NO_TAKE_CLOCK, TakeClock, type TakeClockState } from './take-clock.ts'

export type TransportState = RecordSettings & TakeClockState

/** The clock: paused, playing or recording. */
export class Transport {
  /** Seconds into the current clip, as of this frame. */
  time = 0
  /** Of the current clip. */
  duration = 0
  take: Take | null = null
  readonly store = createStore<TransportState>(() => ({ ...PLAIN_RECORDING, ...NO_TAKE_CLOCK }))
  readonly takeClock = new TakeClock(this.store)
  private readonly session: SessionStore
  private readonly endGrabs: () => void

  constructor(session: SessionStore, endGrabs: () => void) {
    this.session = session
    this.endGrabs = endGrabs
    session.subscribe((now, before) => now.project !== before.project && this.store.setState(PLAIN_RECORDING))
  }

  get state(): TransportState {
    return this.store.getState()
  }

  get loopRange(): ClipRange | null {
    return this.state.loopRange
  }

  get punchRange(): ClipRange | null {
    return this.state.punchRange
  }

  /** The clock that the next take gets. */
  get clock(): 'grab' | 'free' {
    return this.state.clock ?? this.takeClock.suiting(this.state)
  }

  /** Clip seconds for each real second, just now. It is 0 while time stands still. */
  get rate(): number {
    const { transport, speed } = this.session.getState()
    if (!this.take) return transport === 'playing' ? speed : 0
    const { takeClock, count, recordSpeed } = this.state
    return count === 0 && (takeClock === 'free' || this.take.spans.size > 0) ? recordSpeed : 0
  }

  /** The range that time goes round, if it does. */
  get lapRange(): ClipRange | null {
    return this.take ? this.loopRange : this.session.getState().isLooping ? this.playedRange : null
  }

  /** Whether frames must run though nothing is held. */
  get needsFrames(): boolean {
    return this.rate > 0 || this.state.count > 0
  }

  /** A clip with no motion yet is played as far as its sound goes. */
  soundEnd = (): number => 0

  /** Takes that are compared are played to the end of the longer. */
  comparedEnd = (): number => 0

  /** What is played of the clip. */
  get clipRange(): ClipRange {
    return this.loopRange ?? { from: 0, to: this.duration || this.soundEnd() }
  }

  /** A take in progress is ended, and another begun with the new settings. */
  configure(changes: Partial<RecordSettings>): void {
    const fault = faultInRanges(changes)
    if (fault) {
      this.tell('error', fault)
      return
    }
    const wasRecording = this.take !== null
    this.endTake()
    this.store.setState(changes)
    if (wasRecording) this.record()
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
    this.halt()
  }

  seek(time: number): void {
    this.scrub(time)
    if (this.take) this.beginTake()
    this.session.setState({ playhead: this.time })
  }

  play(): void {
    this.stop()
    const { from, to } = this.playedRange
    if (to === 0) {
      this.tell('info', 'There is nothing to play yet. Record a take, or set a key at a later time.')
      return
    }
    if (this.time < from || this.time >= to - 0.5 / FRAMES_PER_SECOND) this.time = from
    this.session.setState({ transport: 'playing' })
    if (this.session.getState().lessonsLearnt.includes('record')) learn(this.session, 'play')
  }

  /** Arms recording. A control that is already held is recorded from here on. */
  record(): void {
    if (this.session.getState().transport !== 'paused') this.stop()
    this.beginTake()
    this.session.setState({ transport: 'recording' })
    if (missesPunch(this.state)) this.tell('warning', 'The punch range lies outside the loop, so nothing will be kept.')
  }

  /** After a take, time goes back to where it began, ready to be watched or to have another pass added. */
  stop(): void {
    this.endGrabs()
    if (this.take) this.time = this.take.startTime
    else if (this.session.getState().transport === 'playing') this.time = nearestFrame(this.time)
    this.take = null
    this.store.setState(NO_TAKE_CLOCK)
    this.session.setState({ transport: 'paused', playhead: this.time })
  }

  /** As `stop`, but what is only playing plays on. */
  endTake(): void {
    if (this.take) this.stop()
  }

  /** Keeps a take's clock from running by itself, until `resume`. */
  halt(): void {
    if (this.state.takeClock === 'free') this.store.setState({ takeClock: 'halted', count: 0 })
  }

  resume(countInSeconds = 0): void {
    if (this.state.takeClock !== 'halted') return
    this.takeClock.start('free', countInSeconds)
    this.session.setState({ playhead: this.time })
  }

  advance(seconds: number): void {
    if (this.take) this.advanceTake(this.take, seconds)
    else if (this.rate > 0) {
      const { from, to } = this.playedRange
      this.time += seconds * this.rate
      if (this.time < to) return
      if (this.session.getState().isLooping && to > from) this.time = wrappedInto({ from, to }, this.time)
      else this.seek(to)
    }
  }

  private get playedRange(): ClipRange {
    return this.loopRange ?? { from: 0, to: this.comparedEnd() || this.clipRange.to }
  }

  private advanceTake(take: Take, frameSeconds: number): void {
    const seconds = this.takeClock.advance(frameSeconds)
    if (seconds === null) return
    this.time = Math.min(this.time + seconds * this.rate, LIMITS.clipSeconds)
    const { loopRange: loop } = this
    if (!loop || this.time < loop.to || this.rate === 0) return
    take.lap += Math.floor((this.time - loop.from) / (loop.to - loop.from))
    this.time = wrappedInto(loop, this.time)
  }

  private tell(tone: Notice['tone'], text: string): void {
    this.session.setState({ notice: { tone, text } })
  }

  private beginTake(): void {
    this.time = startOfRecording(this.state, this.time)
    this.take = this.newTake()
    this.takeClock.start(this.clock, this.state.countInSeconds)
  }

  private newTake(): Take {
    return new Take(nextTakeName(currentClipOf(this.session.getState().document)), this.time, this.state)
  }
}
