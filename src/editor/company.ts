import { createStore } from 'zustand/vanilla'
import { isSame } from '../link/patch.ts'
import { type Device, MOST_HELD, type Presence } from '../link/studio-protocol.ts'
import { type BodyPen, bodyInScene, drawBody, type PerformerInRoom } from './performer-body.ts'
import { SharedClock } from './shared-clock.ts'
import type { Sharing } from './sharing.ts'
import type { Studio } from './studio.ts'

const PRESENCE_MS = 25

/** The other devices, and what those in this project are doing now. Only who they are goes through React. */
export class Company {
  readonly store = createStore<{ devices: readonly Device[]; joined: readonly Device[]; isFollowing: boolean }>(() => ({
    devices: [],
    joined: [],
    isFollowing: true,
  }))
  /** Set by the headset, for as long as it is worn. */
  room: PerformerInRoom | null = null
  /** Set by the viewport, which draws only when it is asked to. */
  redraw = (): void => {}
  private readonly studio: Studio
  private readonly sharing: Sharing
  private readonly clock: SharedClock
  private readonly presences = new Map<number, Presence>()
  private lastSent: Presence | null = null
  private timer: ReturnType<typeof setInterval> | undefined

  constructor(studio: Studio, sharing: Sharing) {
    const { editor, capture } = studio
    this.studio = studio
    this.sharing = sharing
    this.clock = new SharedClock(editor, this.store)
    editor.holdForOthers = () => this.holdControls()
    editor.session.subscribe((now, before) => now.transport !== before.transport && this.introduce())
    capture.store.subscribe(({ isAvailable: isInHeadset }, before) => {
      if (isInHeadset === before.isAvailable) return
      this.room = null
      // Time must not jump under a performer who did not ask for that.
      this.store.setState({ isFollowing: !isInHeadset })
      this.introduce()
    })
  }

  /** Those in the open project. */
  get joined(): readonly Device[] {
    return this.store.getState().joined
  }

  setFollowing(isFollowing: boolean): void {
    this.store.setState({ isFollowing })
    this.clock.forget()
    for (const [id, presence] of this.presences) this.clock.hear(id, presence, { ...presence, clock: null })
    this.redraw()
  }

  introduce(): void {
    const { editor, capture } = this.studio
    const place = capture.state.isAvailable ? 'Headset' : 'Desktop'
    this.sharing.line.send({ type: 'device', device: { place, isRecording: editor.state.transport === 'recording' } })
  }

  meet(devices: readonly Device[]): void {
    this.store.setState({ devices })
    this.regroup()
  }

  hear(id: number, presence: Presence): void {
    if (!this.joined.some((device) => device.id === id)) return
    this.clock.hear(id, presence, this.presences.get(id))
    this.presences.set(id, presence)
    this.redraw()
  }

  draw(pen: BodyPen): void {
    for (const { body } of this.presences.values()) if (body) drawBody(pen, body)
  }

  /** For when this device or another may have changed project. */
  regroup(): void {
    const { path } = this.sharing
    const joined = this.store.getState().devices.filter((device) => path !== null && device.path === path)
    if (isSame(joined, this.joined)) return
    this.store.setState({ joined })
    const ids = joined.map(({ id }) => id)
    for (const id of this.presences.keys()) if (!ids.includes(id)) this.presences.delete(id)
    if (!ids.includes(this.clock.leaderId ?? -1)) this.clock.forget()
    this.lastSent = null
    clearInterval(this.timer)
    if (ids.length > 0) this.timer = setInterval(() => this.sendPresence(), PRESENCE_MS)
    this.redraw()
  }

  private sendPresence(): void {
    const { editor } = this.studio
    const held = editor.grabs.all.flatMap(({ ref, channels, shown }) =>
      channels.map((channel) => {
        const { riding } = editor.control(ref)[channel]
        return {
          actor: ref.actor,
          control: ref.control,
          channel,
          values: [...(riding ?? shown[channel])],
          rides: !!riding,
        }
      }),
    )
    const presence = {
      clock: this.clock.own,
      held: held.slice(0, MOST_HELD),
      body: this.room && bodyInScene(this.room),
    }
    if (isSame(presence, this.lastSent) || this.sharing.line.isBackedUp) return
    this.lastSent = presence
    this.sharing.line.send({ type: 'presence', presence })
  }

  /** What another holds makes sense only at their time. */
  private holdControls(): void {
    const { editor } = this.studio
    for (const hold of this.presences.get(this.clock.leaderId ?? -1)?.held ?? []) {
      const control = editor.control(hold)
      // What they hold may not have arrived here yet.
      if (control.name !== hold.control || editor.evaluatorOf(hold.actor).actor.name !== hold.actor) continue
      if (hold.rides) control[hold.channel].ride(hold.values)
      else control[hold.channel].hold(hold.values)
    }
  }
}
