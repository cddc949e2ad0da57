// Samples of a position, a rotation or a value, made into few keys with fitted slopes.
import { finished, type Work } from '../math/work.ts'
import { FitTarget, type Knot, type Samples } from './fit-target.ts'
import type { Key } from './keys.ts'

/** Fitting two slopes in turn this many times gets as far as fitting them together. */
const SLOPE_ROUNDS = 2

/**
 * Few keys whose curve passes within `tolerance` of every sample: a distance, or for rotations an angle in radians.
 * Each key is a sample. The first and last are kept with their own slopes, so a loop gains no seam.
 * A jump is two samples a ten-thousandth of a second apart. The cost is in proportion to the number of samples.
 */
export function fitTrack(samples: Samples, tolerance: number): Key[] {
  return finished(fittingTrack(samples, tolerance))
}

/** The same, a little at a time. */
export function* fittingTrack(samples: Samples, tolerance: number): Work<Key[]> {
  const target = new FitTarget(samples, tolerance)
  const strides = [target.knotAt(0)]
  for (let from = strides[0]; from.sample < target.last; strides.push(from)) {
    from = longestStride(target, from)
    yield
  }
  const knots: Knot[] = []
  for (const [index, knot] of strides.entries()) {
    knots.push(knot)
    const fewer = withOneFewer(target, knots.slice(-4), strides[index + 1])
    if (fewer) knots.splice(-Math.min(knots.length, 4), 4, ...fewer)
    yield
  }
  return knots.map((knot, index) => target.keyOf(knot, knots[index + 1]))
}

/** About the farthest sample that one curve reaches. It doubles its stride until that has failed twice, then halves. */
function longestStride(target: FitTarget, from: Knot): Knot {
  let reached = target.knotAt(from.sample + 1)
  const reaches = (sample: number): boolean => {
    const knot = target.knotAt(sample)
    const fits = target.fits(from, knot)
    if (fits) reached = knot
    return fits
  }
  for (let stride = 2, failures = 0; failures < 2 && reached.sample < target.last; stride *= 2) {
    failures = reaches(Math.min(from.sample + stride, target.last)) ? 0 : failures + 1
  }
  for (let failed = Math.min(2 * reached.sample - from.sample, target.last); failed - reached.sample > 1; ) {
    const middle = (reached.sample + failed) >> 1
    if (!reaches(middle)) failed = middle
  }
  return reached
}

/** The last few knots without the last but one, if moving the one before it and fitting the slopes makes up for that. */
function withOneFewer(target: FitTarget, run: Knot[], next: Knot | undefined): Knot[] | null {
  if (run.length < 3) return null
  const [before, dropped, after] = run.slice(-3)
  const shares = run.length === 3 ? [0] : [0, 0.5, 0.25, 0.75, 1]
  const places = new Set(shares.map((share) => Math.round(before.sample + share * (dropped.sample - before.sample))))
  for (const sample of places) {
    const knots = [...run.slice(0, -3), target.knotAt(sample), after, ...(next ? [next] : [])]
    for (let round = 0; round < SLOPE_ROUNDS; round++) {
      for (let i = 1; i < knots.length - 1; i++) knots[i] = target.sloped(knots[i - 1], knots[i], knots[i + 1])
    }
    if (knots.every((knot, i) => i === 0 || target.fits(knots[i - 1], knot))) return next ? knots.slice(0, -1) : knots
  }
  return null
}
