// Smoothing with no lag. Time is counted in usual steps between samples, and distance in the noise of one axis,
// so the same figures serve any frame rate, recording speed, stage scale and kind of value.
import type { Work } from '../math/work.ts'
import { derivativeWeights, penalisedFit, squaredDerivatives } from './penalised.ts'

const ROUNDS = 3
const FIRST_JERK_PRICE = 10
/** A hand at rest pays this much for any speed, which is what makes a hold still. */
const RESTING_SPEED_PRICE = 350
const RESTING_SQUARED_SPEED = 0.03
/** Jerk is dear at rest, and grows cheaper with the speed and with the jerk that is found nearby. */
const RESTING_JERK_PRICE = 1e5
const JERK_PER_SPEED = 2e-5
const JERK_PER_JERK = 1 / 3
const NEARBY_STEPS = 3

/** Takes out noise of a known size: hard where the hand is still, and lightly where it is quick. */
export function* denoising(
  steps: Float64Array,
  values: Float64Array,
  width: number,
  noise: number,
): Work<Float64Array> {
  yield
  const speed = { order: 1, weights: derivativeWeights(steps, 1) }
  const jerk = { order: 3, weights: derivativeWeights(steps, 3) }
  const prices = new Float64Array(Math.max(steps.length - jerk.order, 0)).fill(FIRST_JERK_PRICE)
  yield
  let smooth = penalisedFit(values, width, [{ ...jerk, prices }])
  // Each round measures the motion on the last round's curve.
  for (let round = 0; round < ROUNDS; round++) {
    yield
    const speeds = squaredDerivatives(smooth, width, speed.weights, speed.order)
    const jerks = blurred(squaredDerivatives(smooth, width, jerk.weights, jerk.order))
    for (let i = 0; i < jerks.length; i++) {
      prices[i] =
        1 / (1 / RESTING_JERK_PRICE + (JERK_PER_SPEED * speeds[i + 1] + JERK_PER_JERK * jerks[i]) / noise ** 2)
    }
    for (let i = 0; i < speeds.length; i++) {
      speeds[i] = RESTING_SPEED_PRICE / (1 + speeds[i] / noise ** 2 / RESTING_SQUARED_SPEED) ** 2
    }
    yield
    smooth = penalisedFit(values, width, [
      { ...speed, prices: speeds },
      { ...jerk, prices },
    ])
  }
  return smooth
}

/** Rounds the motion itself, as a bell of this standard deviation does. It never overshoots, and the ends stay. */
export function softened(
  steps: Float64Array,
  values: Float64Array,
  width: number,
  deviationSteps: number,
): Float64Array {
  const prices = new Float64Array(steps.length - 1).fill(deviationSteps ** 2 / 4)
  const speed = [{ order: 1, weights: derivativeWeights(steps, 1), prices }]
  return penalisedFit(penalisedFit(values, width, speed, true), width, speed, true)
}

function blurred(numbers: Float64Array): Float64Array {
  const kept = Math.exp(-1 / NEARBY_STEPS)
  const [forward, back] = [numbers.slice(), numbers.slice()]
  for (let i = 1; i < numbers.length; i++) forward[i] += kept * (forward[i - 1] - forward[i])
  for (let i = numbers.length - 2; i >= 0; i--) back[i] += kept * (back[i + 1] - back[i])
  for (let i = 0; i < numbers.length; i++) forward[i] = (forward[i] + back[i]) / 2
  return forward
}

/** A sixth difference is blind to a hand's own motion. Taken over every other sample, it sees tremor as well as hiss. */
const NOISE_ORDER = 6
const NOISE_STRIDE = 2
/** In a take of fewer samples, one move can reach into every such run. Shorter runs find the stillness beside it. */
const SHORT_TAKE_SAMPLES = 72
const SHORT_ORDERS = [2, 3, NOISE_ORDER]
const MOST_NOISE_RUNS = 2000
const FEWEST_NOISE_RUNS = 4
/** The quietest part of the take is measured, as sharp moves would pass for noise. */
const QUIET_SHARE = 0.3
/** The chi-squared distribution at that share, for one axis and for three. */
const QUIET_SQUARE = { one: 0.1485, three: 1.4237 }

/** The standard deviation of the noise along one axis. It is zero for a take too short to tell. */
export function noiseOf(steps: Float64Array, values: Float64Array, width: number): number {
  if (steps.length - NOISE_ORDER * NOISE_STRIDE < FEWEST_NOISE_RUNS) return 0
  const orders = steps.length < SHORT_TAKE_SAMPLES ? SHORT_ORDERS : []
  return Math.min(
    noiseInRuns(steps, values, width, NOISE_ORDER, NOISE_STRIDE),
    ...orders.map((order) => noiseInRuns(steps, values, width, order, 1)),
  )
}

function noiseInRuns(steps: Float64Array, values: Float64Array, width: number, order: number, stride: number): number {
  const runCount = steps.length - order * stride
  const runSteps = new Float64Array(order + 1)
  const runValues = new Float64Array(runSteps.length * width)
  const squares = new Float64Array(Math.min(runCount, MOST_NOISE_RUNS)).map((_, run, { length }) => {
    for (let i = 0; i <= order; i++) {
      const sample = Math.floor((run * runCount) / length) + i * stride
      runSteps[i] = steps[sample]
      for (let axis = 0; axis < width; axis++) runValues[i * width + axis] = values[sample * width + axis]
    }
    const weights = derivativeWeights(runSteps, order)
    const gain = weights.reduce((sum, weight) => sum + weight * weight, 0)
    return squaredDerivatives(runValues, width, weights, order)[0] / gain
  })
  const quiet = squares.sort()[Math.floor(squares.length * QUIET_SHARE)]
  return Math.sqrt(quiet / (width === 1 ? QUIET_SQUARE.one : QUIET_SQUARE.three))
}
