// Damped springs that hang on moving points, stepped exactly, so that none can blow up however stiff it is.

/** After this many of its decay times, a ten-thousandth of a swing is left. */
const DECAYS_TO_FORGET = 9.2
/** Steps from one checkpoint to the next. */
const CHECKPOINT_STEPS = 30

export interface Oscillator {
  radiansPerSecond: number
  /** How fast its swing dies away, a second. It is less than `radiansPerSecond`. */
  decay: number
}

/** The velocity of every point, three numbers each, from a step to the next. It holds until the next call. */
export type Velocities = (step: number) => Float64Array

/**
 * How far each spring lags behind its point. The state at a checkpoint is found by starting at rest from as far back
 * as any spring can remember, so it depends on the step alone and costs the same anywhere in a clip.
 */
export class Swing {
  /** How many steps before the one asked for it may need velocities of. */
  readonly memorySteps: number
  private readonly stepSeconds: number
  private readonly velocitiesAt: Velocities
  /** For each spring, the matrix that takes its lag and speed one step on. */
  private readonly matrices: Float64Array
  private readonly lags: Float64Array
  private readonly speeds: Float64Array
  private readonly pointSpeeds: Float64Array
  private checkpoint = Number.NaN
  private step = 0

  constructor(oscillators: readonly Oscillator[], stepSeconds: number, velocitiesAt: Velocities) {
    this.stepSeconds = stepSeconds
    this.velocitiesAt = velocitiesAt
    const leastDecay = oscillators.reduce((least, { decay }) => Math.min(least, decay), Infinity)
    this.memorySteps = Math.ceil(DECAYS_TO_FORGET / (leastDecay * stepSeconds)) + CHECKPOINT_STEPS
    this.matrices = Float64Array.from(oscillators.flatMap((each) => stepMatrixOf(each, stepSeconds)))
    this.lags = new Float64Array(3 * oscillators.length)
    this.speeds = this.lags.slice()
    this.pointSpeeds = this.lags.slice()
  }

  /** Writes three numbers for each spring. */
  lagsAt(time: number, out: Float64Array): void {
    const { matrices, lags, speeds } = this
    const step = Math.floor(time / this.stepSeconds)
    const share = time / this.stepSeconds - step
    this.runTo(step)
    for (let i = 0; i < lags.length; i++) {
      const at = 4 * Math.floor(i / 3)
      out[i] = lags[i] + share * (matrices[at] * lags[i] + matrices[at + 1] * speeds[i] - lags[i])
    }
  }

  private runTo(step: number): void {
    const { matrices, lags, speeds, pointSpeeds } = this
    const checkpoint = Math.floor(step / CHECKPOINT_STEPS)
    if (checkpoint !== this.checkpoint || step < this.step) {
      this.checkpoint = checkpoint
      this.step = (checkpoint + 1) * CHECKPOINT_STEPS - this.memorySteps
      lags.fill(0)
      speeds.fill(0)
      pointSpeeds.set(this.velocitiesAt(this.step))
    }
    while (this.step < step) {
      const velocities = this.velocitiesAt(++this.step)
      for (let i = 0; i < lags.length; i++) {
        const at = 4 * Math.floor(i / 3)
        const lag = lags[i]
        lags[i] = matrices[at] * lag + matrices[at + 1] * speeds[i]
        // What its point gains in speed, a spring has yet to.
        speeds[i] = matrices[at + 2] * lag + matrices[at + 3] * speeds[i] - (velocities[i] - pointSpeeds[i])
        pointSpeeds[i] = velocities[i]
      }
    }
  }
}

function stepMatrixOf({ radiansPerSecond, decay }: Oscillator, seconds: number): number[] {
  const ringing = Math.sqrt(radiansPerSecond ** 2 - decay ** 2)
  const left = Math.exp(-decay * seconds)
  const [cosine, sine] = [left * Math.cos(ringing * seconds), (left * Math.sin(ringing * seconds)) / ringing]
  return [cosine + decay * sine, sine, -(radiansPerSecond ** 2) * sine, cosine - decay * sine]
}
