// Plain sums over lists, for work that is done once and not in a frame.

/** The whole numbers from one to another, both included. There is always one. */
export function wholeNumbers(from: number, to: number): number[] {
  return Array.from({ length: Math.max(1, Math.round(to) - Math.round(from) + 1) }, (_, at) => Math.round(from) + at)
}

/** The first item of the highest score. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T {
  let [winner, highest] = [items[0], -Infinity]
  for (const item of items) {
    const score = scoreOf(item)
    if (score > highest) [winner, highest] = [item, score]
  }
  return winner
}

export const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0)
/** The upper of two middle values, and zero for none. */
export const median = (values: readonly number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0
