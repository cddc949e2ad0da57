/** A long calculation that can be put down at each `yield`, so that the page may draw a frame. */
export type Work<Result> = Generator<void, Result, void>

/** The same, and it yields the share of it that is done. */
export type Measured<Result> = Generator<number, Result, void>

export function finished<Result>(work: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}

/** Some work, as the part of a greater one that lies between two shares of it. */
export function* between<Result>(from: number, to: number, work: Generator<unknown, Result, void>): Measured<Result> {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
    yield from + (to - from) * (typeof step.value === 'number' ? step.value : 0)
  }
}
