export const RADIANS_PER_DEGREE = Math.PI / 180

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high)
}

/** Rises from 0 at `from` to 1 at `to`, flat at both ends. */
export function smoothstep(from: number, to: number, value: number): number {
  if (value <= from) return 0
  if (value >= to) return 1
  // Not a call to `eased`: V8 inlines none that is seldom reached, and allocates its argument and its result.
  const share = (value - from) / (to - from)
  return share * share * (3 - 2 * share)
}

/** The same, for a share from 0 to 1. */
export const eased = (share: number): number => share * share * (3 - 2 * share)

/** The same angle, within half a turn of zero. */
export function wrapRadians(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI))
}

/** Of a vector, given as its parts. `Math.hypot` is many times slower. */
export const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z)
