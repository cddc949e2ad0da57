import type { StoreApi } from 'zustand/vanilla'
import { isSame } from '../link/patch.ts'
import type { Presence } from '../link/studio-protocol.ts'
import type { Editor } from './editor.ts'

/** The panels hear of the time once it has stood still for this long. */
const SETTLE_MS = 300

type Choice = Pick<StoreApi<{ isFollowing: boolean }>, 'getState'> & {
  setState(choice: { isFollowing: boolean }): void
}

const isPerforming = ({ clock, held }: Presence): boolean => clock !== null && (clock.isRunning || held.length > 0)

/** A device that follows shows the clip and the time of whoever last played, scrubbed or took hold of something. */
export class SharedClock {
  private readonly editor: Editor
  private readonly choice: Choice
  private led: { id: number; clip: string; time: number; isPerforming: boolean } | null = null
  private settling: ReturnType<typeof setTimeout> | undefined

  constructor(editor: Editor, choice: Choice) {
    this.editor = editor
    this.choice = choice
    editor.session.subscribe((now, before) => {
      if (now.project !== before.project) this.led = null
    })
  }

  /** Null once the person here has done anything with time. */
  get leaderId(): number | null {
    const { led, editor } = this
    const isLeftAlone = led?.time === editor.transport.time && led.clip === editor.state.document.currentClip
    return isLeftAlone && this.canBeLed ? led.id : null
  }

  get own(): Presence['clock'] {
    const { transport, state } = this.editor
    if (this.leaderId !== null) return null
    return { clip: state.document.currentClip, time: transport.time, isRunning: transport.rate > 0 }
  }

  hear(id: number, presence: Presence, before: Presence | undefined): void {
    const { editor, led } = this
    const { clock } = presence
    const hasMoved = before !== undefined && (isPerforming(before) || !isSame(clock, before.clock))
    if (!clock || !(isPerforming(presence) || hasMoved) || !this.choice.getState().isFollowing) return
    // Of two who perform at once, the first is followed.
    if (led?.isPerforming && led.id !== id && this.leaderId !== null) return
    if (led?.isPerforming && led.id === id && this.leaderId === null) {
      this.led = null
      this.choice.setState({ isFollowing: false })
      editor.tell('info', 'You are on your own clock. The Studio panel can follow again.')
    }
    if (!this.canBeLed || !editor.state.document.clips.some(({ name }) => name === clock.clip)) return
    if (clock.clip !== editor.state.document.currentClip) editor.state.project.showClip(clock.clip)
    editor.transport.time = clock.time
    this.led = { id, ...clock, isPerforming: isPerforming(presence) }
    clearTimeout(this.settling)
    this.settling = setTimeout(() => this.leaderId !== null && editor.transport.seek(clock.time), SETTLE_MS)
  }

  /** For when the one who led has gone, or the person chooses anew. */
  forget(): void {
    this.led = null
  }

  private get canBeLed(): boolean {
    const { state, grabs } = this.editor
    return this.choice.getState().isFollowing && state.transport === 'paused' && grabs.all.length === 0
  }
}
