export const TWEENS = ['smooth', 'linear', 'step'] as const
export type Tween = (typeof TWEENS)[number]

export interface Key {
  time: number
  /** One number, a position, or a rotation of four. */
  value: number[]
  /** Shapes the way to the next key. */
  tween: Tween
  /** Change a second, for each number. Without it the slope follows the neighbouring keys. */
  slope?: number[]
  /** Its slope was set by hand, and is followed even where the curve then overshoots. */
  isFree?: boolean
}

/** Two keys nearer than this, in seconds, are one key. */
export const SAME_TIME = 1e-6

/** A stepped key this long before another is, to any eye and any export, at the same time. */
export const JUMP_SECONDS = 1e-4

/** Whether a key only holds the curve up to a jump at the next. It is not shown, and goes where that key goes. */
export function isLeadIn(keys: readonly Key[], index: number): boolean {
  return keys[index]?.tween === 'step' && keys[index + 1]?.time - keys[index].time < JUMP_SECONDS + SAME_TIME
}

/** The index of the last item at or before a time, or -1. Items are in order of time. */
export function indexAtOrBefore(items: readonly { time: number }[], time: number): number {
  let low = -1
  let high = items.length
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (items[middle].time <= time + SAME_TIME) low = middle
    else high = middle
  }
  return low
}

export function itemAt<Item extends { time: number }>(items: readonly Item[], time: number): Item | undefined {
  const item: Item | undefined = items[indexAtOrBefore(items, time)]
  return item && time - item.time <= SAME_TIME ? item : undefined
}

/** The items with one more in its place, instead of any that had its time. */
export function withItem<Item extends { time: number }>(items: readonly Item[], item: Item): Item[] {
  const before = indexAtOrBefore(items, item.time)
  return itemAt(items, item.time) ? items.with(before, item) : items.toSpliced(before + 1, 0, item)
}
