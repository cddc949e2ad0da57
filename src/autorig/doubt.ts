// Rival readings of a skeleton are compared by doubt: how far each measurement strays from what bodies are usually
// like, counted in spreads and squared. Doubts add up, and the least doubtful reading wins.
import { best } from '../math/lists.ts'

export interface Norm {
  usual: number
  /** Straying this far gives a doubt of one. */
  spread: number
}

/** No one oddity rules a reading out: cartoons break every norm, though seldom several at once. */
const GREATEST_DOUBT = 12

/** For a measurement that is unremarkable up to its usual value. */
export function doubtAbove(value: number, { usual, spread }: Norm): number {
  return doubtOf(Math.max(value - usual, 0) / spread)
}

/** For a measurement that is unremarkable down to its usual value. */
export function doubtBelow(value: number, { usual, spread }: Norm): number {
  return doubtOf(Math.max(usual - value, 0) / spread)
}

/** For a ratio of lengths, whose spread is a factor either way. */
export function doubtOfRatio(ratio: number, { usual, spread }: Norm): number {
  return doubtOf(Math.log(ratio / usual) / Math.log(spread))
}

/** The first of the least doubtful. */
export function likeliest<Reading extends { doubt: number }>(readings: readonly Reading[]): Reading | null {
  return best(readings, ({ doubt }) => -doubt) ?? null
}

function doubtOf(spreads: number): number {
  return Number.isNaN(spreads) ? GREATEST_DOUBT : Math.min(spreads ** 2, GREATEST_DOUBT)
}
