// Performances whose truth is known.
import { seededRandom } from './skeletons.js'

export function randomOf(seed) {
  const random = seededRandom(seed)
  const uniform = (low = 0, high = 1) => low + (high - low) * random()
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform())
  return { uniform, normal }
}

const leastJerk = (share) => share ** 3 * (10 - 15 * share + 6 * share * share)

/** Holds of 0.5 to 1.5 s, between reaches of 5 to 50 cm. Every other reach takes 0.25 s, and the rest up to 1 s. */
export function holdsAndReaches(seed, { seconds = 10, noise = 0.0015, scale = 1, unevenness = 0 } = {}) {
  const { uniform, normal } = randomOf(seed)
  const reaches = []
  for (let start = uniform(0.5, 1.5), from = [0, 0, 0]; start < seconds - 1.5; ) {
    const duration = reaches.length % 2 ? uniform(0.25, 1) : 0.25
    const way = from.map((at) => normal() - 3 * at)
    const share = uniform(0.05, 0.5) / Math.hypot(...way)
    const to = from.map((at, axis) => at + way[axis] * share)
    reaches.push({ start, duration, from, to })
    start += duration + uniform(0.5, 1.5)
    from = to
  }
  const reachAt = (time) => reaches.findLast(({ start }) => start <= time) ?? reaches[0]
  const shareAt = (time) => (time - reachAt(time).start) / reachAt(time).duration
  const truthAt = (time) => {
    const { from, to } = reachAt(time)
    const share = leastJerk(Math.min(Math.max(shareAt(time), 0), 1))
    return from.map((at, axis) => scale * (at + (to[axis] - at) * share))
  }
  const times = Array.from({ length: seconds * 72 + 1 }, (_, frame) => (frame + uniform(0, unevenness)) / 72)
  const raw = times.flatMap((time) => truthAt(time).map((at) => at + scale * noise * normal()))
  return { times, raw, truthAt, isHold: (time) => shareAt(time) <= 0 || shareAt(time) >= 1 }
}

/** In millimetres and milliseconds. The lag is the delay of the truth that best explains the errors. */
export function errorsOf({ times, truthAt, isHold }, positions) {
  let [holdSquares, holds, worst, alongVelocity, squaredSpeeds] = [0, 0, 0, 0, 0]
  for (const [sample, time] of times.entries()) {
    const [truth, before, after] = [time, time - 5e-4, time + 5e-4].map(truthAt)
    const miss = truth.map((at, axis) => 1000 * (at - positions[sample * 3 + axis]))
    const distance = Math.hypot(...miss)
    worst = Math.max(worst, distance)
    if (isHold(time)) [holdSquares, holds] = [holdSquares + distance ** 2, holds + 1]
    for (const axis of [0, 1, 2]) {
      const velocity = 1000 * (after[axis] - before[axis])
      alongVelocity += miss[axis] * velocity
      squaredSpeeds += velocity ** 2
    }
  }
  return { holdRms: Math.sqrt(holdSquares / holds), worst, lag: alongVelocity / squaredSpeeds }
}
