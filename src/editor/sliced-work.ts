import type { Work } from '../math/work.ts'

/** Short enough to leave a headset its frame. */
const SLICE_MILLISECONDS = 4
const PAUSE_MILLISECONDS = 6

/** Runs one long calculation at a time, between the page's frames. */
export class SlicedWork {
  private timer: ReturnType<typeof setTimeout> | undefined

  /** In place of any that is under way. */
  start<Result>(work: Work<Result>, finish: (result: Result) => void, delayMilliseconds = 0): void {
    this.stop()
    this.timer = setTimeout(() => {
      const until = performance.now() + SLICE_MILLISECONDS
      let step = work.next()
      while (!step.done && performance.now() < until) step = work.next()
      if (step.done) finish(step.value)
      else this.start(work, finish, PAUSE_MILLISECONDS)
    }, delayMilliseconds)
  }

  stop(): void {
    clearTimeout(this.timer)
  }
}
