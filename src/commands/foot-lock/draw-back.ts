// A lock can do harm: a straight knee snaps to reach it, or its ease takes a toe through the floor. It is then shortened.
import { vec3 } from 'gl-matrix'
import type { Pin } from '../../document/document.ts'
import { placeAt } from '../../evaluate/fastening.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Fault } from '../../review/fault.ts'
import type { Locking } from './find-locks.ts'
import type { Stand } from './stands.ts'

/** How much is taken off in each round. After the last, the whole lock goes. */
const CUT_SECONDS = [1 / 20, 1 / 6]
const LEAST_LOCK_SECONDS = 0.06
/** Two faults that are this near are the same one. */
const NEAR_SECONDS = 0.1
/** The ends of a pin and of a stand that are this near are of one step. */
const SAME_STEP_SECONDS = 0.25
const NEGLIGIBLE_METRES = 5e-4
/** A straight knee that pops by itself is so touchy that any change of the leg changes the pop's size. */
const POP_SLACK = 1.2

interface End {
  of: Stand
  side: 'from' | 'to'
}

export function isWorse(fault: Fault, before: readonly Fault[]): boolean {
  return !before.some(
    ({ kind, control, from, to, size }) =>
      from < fault.to + NEAR_SECONDS &&
      fault.from < to + NEAR_SECONDS &&
      kind === fault.kind &&
      control === fault.control &&
      fault.size < size * (kind === 'pop' ? POP_SLACK : 1) + NEGLIGIBLE_METRES,
  )
}

/** A harm in the midst of a stand is no fault of its ends. It is parted there, and so has two ends to blame. */
function splitAt<Each extends Stand>(
  harms: readonly Fault[],
  all: readonly Each[],
  startingAt: (whole: Each, from: number) => Each,
): Each[] {
  return all.flatMap((whole) => {
    const harm = harms.find(
      ({ control, time }) =>
        time > whole.from + SAME_STEP_SECONDS && time < whole.to - SAME_STEP_SECONDS && control === whole.control,
    )
    return harm ? [{ ...whole, to: harm.time }, startingAt(whole, harm.time)] : whole
  })
}

/** With the end that is nearest to each harm drawn back. A loop goes `travel` in each lap. */
export function drawnBack(
  locking: Locking,
  harms: Fault[],
  round: number,
  seconds: number,
  travel: Vec3 | null,
): Locking {
  const locks = splitAt(harms, locking.locks, (pin, from) => ({ ...pin, from, position: placeAt(pin, from) }))
  const stands = splitAt(harms, locking.stands, (stand, from) => ({ ...stand, from }))
  const secondsTo = ({ of, side }: End, time: number): number => {
    const apart = Math.abs(time - of[side])
    return travel ? Math.min(apart, Math.abs(apart - seconds)) : apart
  }
  const nearest = (ends: End[], time: number): End =>
    ends.reduce((best, end) => (secondsTo(end, time) < secondsTo(best, time) ? end : best))
  const [pinEnds, standEnds] = [locks, stands].map((all) =>
    all.flatMap((of) => (['from', 'to'] as const).map((side): End => ({ of, side }))),
  )
  const ends = [...pinEnds, ...standEnds]
  const blamed = { from: new Set<Stand>(), to: new Set<Stand>() }
  for (const { control, time } of harms) {
    const own = ends.filter(({ of }) => of.control === control)
    const candidates = own.length > 0 ? own : ends
    const least = secondsTo(nearest(candidates, time), time)
    for (const { of, side } of candidates.filter((end) => secondsTo(end, time) === least)) {
      blamed[side].add(of)
      for (const end of 'isLock' in of ? standEnds : pinEnds)
        if (end.side === side && end.of.control === of.control && secondsTo(end, of[side]) < SAME_STEP_SECONDS)
          blamed[side].add(end.of)
    }
  }
  const cut = (stand: Stand): Stand[] => {
    const cutAt = (side: End['side']): number => (blamed[side].has(stand) ? (CUT_SECONDS[round] ?? Infinity) : 0)
    const [from, to] = [stand.from + cutAt('from'), stand.to - cutAt('to')]
    return to - from < LEAST_LOCK_SECONDS ? [] : [{ control: stand.control, from, to }]
  }
  const kept = locks.flatMap((pin) =>
    cut(pin).map(({ from, to }): Pin => {
      const position = placeAt(pin, from)
      if (!travel || from < seconds) return { ...pin, from, to, position }
      const lapBefore = vec3.subtract(newVec3(), position, travel) as Vec3
      return { ...pin, from: from - seconds, to: to - seconds, position: lapBefore }
    }),
  )
  return { ...locking, locks: kept.sort((a, b) => a.from - b.from), stands: stands.flatMap(cut) }
}
