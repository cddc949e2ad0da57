/** Short enough to leave a headset its frame. */
const SLICE_MS = 4
const PAUSE_MS = 6
const REPORTED_STEP = 0.02

interface Watch<Step> {
  delayMilliseconds?: number
  /** The person waits for it, so it gives way only to what the page has to do, and goes on in a hidden tab. */
  isAwaited?: boolean
  /** Hears what the work last yielded, after each slice. If it throws, the work fails. */
  report?(step: Step): void
  fail?(error: Error): void
}

/** Runs one long calculation at a time, between the page's frames. */
export class SlicedWork {
  private current: object | null = null

  /** In place of any that is under way. */
  start<Step, Result>(
    work: Generator<Step, Result, void>,
    finish: (result: Result) => void,
    watch: Watch<Step> = {},
  ): void {
    const slice = (): void => {
      if (this.current !== work) return
      const until = performance.now() + SLICE_MS
      let step: IteratorResult<Step, Result>
      try {
        do step = work.next()
        while (!step.done && performance.now() < until)
        if (!step.done) watch.report?.(step.value)
      } catch (error) {
        if (!watch.fail) throw error
        watch.fail(error as Error)
        return
      }
      if (step.done) finish(step.value)
      else if (watch.isAwaited) inNextTask(slice)
      else setTimeout(slice, PAUSE_MS)
    }
    this.current = work
    setTimeout(slice, watch.delayMilliseconds ?? 0)
  }

  /** As `start`. The promise of work that is stopped or replaced is never settled. */
  resultOf<Step, Result>(work: Generator<Step, Result, void>, watch?: Watch<Step>): Promise<Result> {
    return new Promise((resolve, fail) => this.start(work, resolve, { ...watch, fail }))
  }

  stop(): void {
    this.current = null
  }
}

/** A share of some work, in steps, as each report of it draws the panels again. */
export const reportedShare = (share: number): number => REPORTED_STEP * Math.floor(share / REPORTED_STEP)

/** Unlike a timer, a message is not held back. */
function inNextTask(run: () => void): void {
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = () => {
    port1.close()
    run()
  }
  port2.postMessage(null)
}
