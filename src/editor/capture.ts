import { createStore } from 'zustand/vanilla'
import type { Actor } from '../document/document.ts'
import type { Chain } from '../rig/rig.ts'
import type { Editor } from './editor.ts'
import type { RecordSettings } from './record-settings.ts'
import { characterInHand } from './session.ts'

export const CAPTURE_PARTS = ['head', 'hands', 'body', 'fingers'] as const
export type CapturePart = (typeof CAPTURE_PARTS)[number]

/** Long enough to leave a panel and get ready. */
export const READYING_SECONDS = 3

export interface CaptureState {
  /** Whether there is a headset to capture from. */
  isAvailable: boolean
  /** The person has said so. Otherwise it is judged from the height of their eyes. */
  isSeated: boolean
  /** While it is `keying`, a count runs, at the end of which the pose is keyed. */
  phase: 'off' | 'live' | 'keying'
  view: 'mirror' | 'inside'
  parts: Record<CapturePart, boolean>
}

export const armOn = ({ rig }: Actor, side: Chain['side']): Chain | undefined =>
  rig.chains.find((chain) => chain.type === 'arm' && chain.side === side)

/** What is to be captured from the person's own body, and whether it is. A headset's `CaptureDrive` does the work. */
export class Capture {
  readonly store = createStore<CaptureState>(() => ({
    isAvailable: false,
    isSeated: false,
    phase: 'off',
    view: 'mirror',
    parts: { head: true, hands: true, body: true, fingers: true },
  }))
  private readonly editor: Editor
  /** The person's own settings, where the capture has needed others. */
  private setAside: Partial<RecordSettings> = {}

  constructor(editor: Editor) {
    this.editor = editor
    editor.transport.takeClock.askForFree(() => this.isOn)
  }

  get state(): CaptureState {
    return this.store.getState()
  }

  get isOn(): boolean {
    return this.state.phase !== 'off'
  }

  get actor(): Actor {
    return characterInHand(this.editor.state)
  }

  /** Whether the character has anything for this part of a person to drive. */
  canDrive(part: CapturePart): boolean {
    const { actor } = this
    const arms = [armOn(actor, 'left'), armOn(actor, 'right')]
    if (part === 'hands') return arms.some(Boolean)
    if (part === 'fingers') return arms.some((arm) => arm?.fingers.length)
    return actor.rig[part === 'head' ? 'head' : 'hips'] !== null
  }

  drives(part: CapturePart): boolean {
    return this.state.parts[part] && this.canDrive(part)
  }

  get canStart(): boolean {
    return this.state.isAvailable && CAPTURE_PARTS.some((part) => this.drives(part))
  }

  start(): void {
    if (this.isOn || !this.canStart) return
    const { transport, session } = this.editor
    transport.stop()
    session.setState({ mode: 'pose', tool: 'select', question: null })
    const { countInSeconds, blend } = transport.state
    this.setAside = { ...(countInSeconds === 0 && { countInSeconds }), ...(blend === 'add' && { blend }) }
    // A body's pose is whole, and has no movement since a grab that could be added to another's.
    transport.configure({ countInSeconds: countInSeconds || READYING_SECONDS, blend: 'replace' })
    this.store.setState({ phase: 'live' })
  }

  record(): void {
    this.start()
    if (this.isOn) this.editor.transport.record()
  }

  keyAndStop(): void {
    if (this.isOn && !this.editor.transport.take) this.store.setState({ phase: 'keying' })
  }

  /** A take is kept. Without one, nothing is. */
  stop(): void {
    if (!this.isOn) return
    const { transport } = this.editor
    transport.endTake()
    transport.configure(this.setAside)
    this.store.setState({ phase: 'off' })
  }
}
