/**
 * About the last sample that one span from `from` can reach. Spans are much like their neighbours, so it starts at a
 * guess, strides out from there, and then bisects. Trying every end in turn would take quadratic time.
 */
export function furthestFit(
  from: number,
  guessedLength: number,
  last: number,
  fits: (from: number, to: number) => boolean,
): number {
  let good = from + 1
  let bad = last + 1
  let to = Math.min(from + Math.max(guessedLength, 2), last)
  for (let stride = Math.ceil(guessedLength / 4); bad - good > 1; stride *= 2) {
    if (fits(from, to)) good = to
    else bad = to
    const middle = (good + bad) >> 1
    if (bad > last) to = Math.min(good + stride, last)
    else to = good > from + 1 ? middle : Math.max(bad - stride, middle)
  }
  return good
}

/** The middle is the likeliest to fail, so the search starts there. */
export function isOffBetween(from: number, to: number, isOff: (sample: number) => boolean): boolean {
  const middle = (from + to) >> 1
  for (let sample = middle; sample < to; sample++) if (isOff(sample)) return true
  for (let sample = middle - 1; sample > from; sample--) if (isOff(sample)) return true
  return false
}
