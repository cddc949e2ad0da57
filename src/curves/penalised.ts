// The curve nearest to some samples that also pays for its speed, jerk and so on: Whittaker's smoother.

/** The highest derivative that can be paid for, and so how many neighbours each sample is tied to. */
const BAND = 3
const ROW = BAND + 1
const PRICE_OF_A_KEPT_END = 1e12

/** For each run of `order + 1` samples, what each is multiplied by to give that derivative there. */
export function derivativeWeights(times: Float64Array, order: number): Float64Array {
  const size = order + 1
  const weights = new Float64Array(Math.max(times.length - order, 0) * size)
  for (let first = 0; first + order < times.length; first++) {
    for (let i = 0; i < size; i++) {
      let weight = 1
      for (let j = 0; j < size; j++) if (j !== i) weight *= Math.max(j, 1) / (times[first + i] - times[first + j])
      weights[first * size + i] = weight * Math.max(i, 1)
    }
  }
  return weights
}

/** The squared length of a derivative, for each run of samples. */
export function squaredDerivatives(
  values: Float64Array,
  width: number,
  weights: Float64Array,
  order: number,
): Float64Array {
  const size = order + 1
  const squares = new Float64Array(weights.length / size)
  for (let first = 0; first < squares.length; first++) {
    for (let axis = 0; axis < width; axis++) {
      let sum = 0
      for (let i = 0; i < size; i++) sum += weights[first * size + i] * values[(first + i) * width + axis]
      squares[first] += sum * sum
    }
  }
  return squares
}

interface Penalty {
  order: number
  /** From `derivativeWeights`. */
  weights: Float64Array
  /** For each run of samples, the price of that derivative's square, where missing a sample by one costs one. */
  prices: Float64Array
}

/** One sweep forward and one back solve it exactly. It treats both directions of time alike, and so cannot lag. */
export function penalisedFit(
  values: Float64Array,
  width: number,
  penalties: readonly Penalty[],
  keepsEnds = false,
): Float64Array {
  const count = values.length / width
  // Row by row, the diagonal of a symmetric matrix and what lies to the right of it.
  const rows = new Float64Array(count * ROW)
  for (const { order, weights, prices } of penalties) {
    for (let first = 0; first < prices.length; first++) {
      const at = first * (order + 1)
      for (let i = 0; i <= order; i++) {
        const priced = prices[first] * weights[at + i]
        for (let j = i; j <= order; j++) rows[(first + i) * ROW + j - i] += priced * weights[at + j]
      }
    }
  }
  const fitted = new Float64Array(values.length)
  for (let row = 0; row < count; row++) {
    const priceOfMiss = keepsEnds && (row === 0 || row === count - 1) ? PRICE_OF_A_KEPT_END : 1
    rows[row * ROW] += priceOfMiss
    for (let at = row * width; at < (row + 1) * width; at++) fitted[at] += priceOfMiss * values[at]
    for (let i = 1; i <= BAND && row + i < count; i++) {
      const share = rows[row * ROW + i] / rows[row * ROW]
      for (let j = i; j <= BAND; j++) rows[(row + i) * ROW + j - i] -= share * rows[row * ROW + j]
      for (let axis = 0; axis < width; axis++) fitted[(row + i) * width + axis] -= share * fitted[row * width + axis]
    }
  }
  for (let row = count - 1; row >= 0; row--) {
    for (let at = row * width; at < (row + 1) * width; at++) {
      for (let i = 1; i <= BAND && row + i < count; i++) fitted[at] -= rows[row * ROW + i] * fitted[at + i * width]
      fitted[at] /= rows[row * ROW]
    }
  }
  return fitted
}
