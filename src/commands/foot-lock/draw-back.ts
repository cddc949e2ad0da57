// A lock can do harm: a straight knee snaps to reach it, or its ease takes a toe through the floor. It is then shortened.
import { vec3 } from 'gl-matrix'
import type { Pin } from '../../document/document.ts'
import { placeAt } from '../../evaluate/fastening.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Fault } from '../../review/fault.ts'

/** How much is taken off in each round. After the last, the whole lock goes. */
const CUT_SECONDS = [1 / 30, 1 / 30, 1 / 15, 2 / 15]
const LEAST_LOCK_SECONDS = 0.06
/** Two faults that are this near are the same one. */
const NEAR_SECONDS = 0.1
const NEGLIGIBLE_METRES = 5e-4

export function isWorse(fault: Fault, before: readonly Fault[]): boolean {
  return !before.some(
    ({ kind, control, from, to, size }) =>
      kind === fault.kind &&
      control === fault.control &&
      from < fault.to + NEAR_SECONDS &&
      fault.from < to + NEAR_SECONDS &&
      fault.size < size + NEGLIGIBLE_METRES,
  )
}

/** The locks, with the end that is nearest to each harm drawn back. A loop goes `travel` in each lap. */
export function drawnBack(locks: Pin[], harms: Fault[], round: number, seconds: number, travel: Vec3 | null): Pin[] {
  const ends = locks.flatMap((pin) => (['from', 'to'] as const).map((side) => ({ pin, side })))
  const blamed = harms.map(({ control, time }) => {
    const own = ends.filter(({ pin }) => pin.control === control)
    const secondsTo = ({ pin, side }: (typeof ends)[number]): number =>
      Math.min(...(travel ? [-1, 0, 1] : [0]).map((laps) => Math.abs(time + laps * seconds - pin[side])))
    return (own.length > 0 ? own : ends).reduce((best, end) => (secondsTo(end) < secondsTo(best) ? end : best))
  })
  const kept = locks.flatMap((pin): Pin[] => {
    const cutAt = (side: 'from' | 'to'): number =>
      blamed.some((end) => end.pin === pin && end.side === side) ? (CUT_SECONDS[round] ?? Infinity) : 0
    const [from, to] = [pin.from + cutAt('from'), pin.to - cutAt('to')]
    if (to - from < LEAST_LOCK_SECONDS) return []
    const position = placeAt(pin, from)
    if (!travel || from < seconds) return [{ ...pin, from, to, position }]
    const lapBefore = vec3.subtract(newVec3(), position, travel) as Vec3
    return [{ ...pin, from: from - seconds, to: to - seconds, position: lapBefore }]
  })
  return kept.sort((a, b) => a.from - b.from)
}
