// Corrections that come and go smoothly. Both treat the two directions of time alike, and so cannot lag.

/** What is asked of a value on one frame. The prices are of squares, where being one away from zero costs one. */
export interface Wish {
  value: number
  price: number
  /** From this frame to the next, and the price of missing its rate. */
  change?: number
  changePrice?: number
}

/** The curve that best grants the wishes, and away from them returns to zero over about `seconds`. */
export function eased(times: Float32Array, seconds: number, wishAt: (frame: number) => Wish): Float64Array {
  const count = times.length
  const [diagonal, ties, values] = [0, 0, 0].map(() => new Float64Array(count + 1))
  // The equations tie each frame only to its neighbours, so one sweep forward and one back solve them.
  for (let frame = 0; frame < count; frame++) {
    const { value, price, change = 0, changePrice = 0 } = wishAt(frame)
    diagonal[frame] += 1 + price
    values[frame] += price * value
    if (frame === count - 1) break
    const squaredStep = (times[frame + 1] - times[frame]) ** 2
    const tie = (seconds ** 2 + changePrice) / squaredStep
    const push = (changePrice * change) / squaredStep
    const share = tie / (diagonal[frame] + tie)
    ties[frame] = tie
    diagonal[frame + 1] = diagonal[frame] * share
    diagonal[frame] += tie
    values[frame] -= push
    values[frame + 1] = push + share * values[frame]
  }
  for (let frame = count - 1; frame >= 0; frame--)
    values[frame] = (values[frame] + ties[frame] * values[frame + 1]) / diagonal[frame]
  return values.subarray(0, count)
}

function around(
  values: readonly number[],
  times: Float32Array,
  seconds: number,
  sumUp: (near: number[]) => number,
): number[] {
  const reach = times.length > 1 ? Math.min(Math.round(seconds / times[1]), times.length) : 0
  return values.map((_, frame) => sumUp(values.slice(Math.max(frame - reach, 0), frame + reach + 1)))
}

/** For each frame, the least value within `seconds` of it. */
export const lowsOf = (values: readonly number[], times: Float32Array, seconds: number): number[] =>
  around(values, times, seconds, (near) => Math.min(...near))

export const meansOf = (values: readonly number[], times: Float32Array, seconds: number): number[] =>
  around(values, times, seconds, (near) => near.reduce((sum, value) => sum + value) / near.length)

/** A smooth curve that is nowhere below the needs, nor below zero, and that starts to rise `2 * seconds` ahead. */
export function envelopeOf(needs: readonly number[], times: Float32Array, seconds: number): number[] {
  const peaks = around(needs, times, seconds, (near) => Math.max(0, ...near))
  return meansOf(peaks, times, seconds)
}
