import type { StoreApi } from 'zustand/vanilla'
import type { RecordSettings } from './record-settings.ts'

export interface TakeClockState {
  /** What the clock of the take in progress does. A free one is halted while the person's attention is elsewhere. */
  takeClock: 'grab' | 'free' | 'halted'
  /** The number that the count-in shows, or 0. */
  count: number
}

export const NO_TAKE_CLOCK: TakeClockState = { takeClock: 'grab', count: 0 }

type Store = Pick<StoreApi<TakeClockState>, 'getState'> & { setState(changes: Partial<TakeClockState>): void }

/** Which clock a take has, and which of its real seconds count: none of the count-in, and none from before it began. */
export class TakeClock {
  private readonly store: Store
  private readonly wishesForFree: (() => boolean)[] = []
  private countInSecondsLeft = 0
  /** The frame before a take began may be long past, as none need run while nothing moves. */
  private isFirstFrame = false

  constructor(store: Store) {
    this.store = store
  }

  /** Makes the free clock the default for as long as `isWanted` says so. */
  askForFree(isWanted: () => boolean): void {
    this.wishesForFree.push(isWanted)
  }

  /** The clock that a take gets where the person has chosen none. */
  suiting({ countInSeconds, loopRange }: RecordSettings): 'grab' | 'free' {
    return countInSeconds > 0 || loopRange || this.wishesForFree.some((wish) => wish()) ? 'free' : 'grab'
  }

  start(takeClock: 'grab' | 'free', countInSeconds: number): void {
    this.countInSecondsLeft = countInSeconds
    this.isFirstFrame = true
    this.store.setState({ takeClock, count: Math.ceil(countInSeconds) })
  }

  /** The seconds of a frame that go to the take. Null in the count-in. */
  advance(frameSeconds: number): number | null {
    const seconds = this.isFirstFrame ? 0 : frameSeconds
    const shown = this.store.getState().count
    this.isFirstFrame = false
    if (shown === 0) return seconds
    this.countInSecondsLeft = Math.max(this.countInSecondsLeft - seconds, 0)
    const count = Math.ceil(this.countInSecondsLeft)
    if (count !== shown) this.store.setState({ count })
    return null
  }
}
