/** A long calculation that can be put down at each `yield`, so that the page may draw a frame. */
export type Work<Result> = Generator<void, Result, void>

export function finished<Result>(work: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}
