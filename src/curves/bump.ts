// Soft bumps on a curve of offsets. A sum of cubics is a cubic, so any number of bumps are held exactly by one set of keys.
import { indexAtOrBefore, type Key, SAME_TIME } from './keys.ts'
import { hermite } from './sampled-track.ts'

export interface Bump {
  time: number
  /** How far it reaches to each side. */
  seconds: number
  offset: readonly number[]
}

/** Whether the curve is a plain cubic through this key, as those of bumps are. */
export const isBumpKey = ({ tween, slope, isFree }: Key): boolean => tween === 'smooth' && !!slope && !!isFree

/** The keys, which must all be bumps' own, with more bumps added. None lies before zero or after `end`. */
export function withBumps(keys: readonly Key[], bumps: readonly Bump[], end: number): Key[] {
  const within = bumps.filter(({ time, seconds }) => time + seconds > 0 && time - seconds < end)
  const added = within.map(({ time, seconds, offset }) =>
    [-1, 0, 1].map((side) =>
      bumpKey(
        time + side * seconds,
        offset.map((metres) => (side === 0 ? metres : 0)),
        offset.map(() => 0),
      ),
    ),
  )
  const curves = keys.length > 0 ? [keys, ...added] : added
  const times = curves
    .flatMap((curve) => curve.map(({ time }) => Math.min(Math.max(time, 0), end)))
    .sort((a, b) => a - b)
    .filter((time, i, sorted) => i === 0 || time - sorted[i - 1] > SAME_TIME)
  return times.map((time) => {
    const parts = curves.map((curve) => keyOnCurve(curve, time))
    const sum = (read: (key: Key) => number[] | undefined): number[] =>
      parts[0].value.map((_, i) => parts.reduce((total, part) => total + (read(part)?.[i] ?? 0), 0))
    return bumpKey(
      time,
      sum(({ value }) => value),
      sum(({ slope }) => slope),
    )
  })
}

const bumpKey = (time: number, value: number[], slope: number[]): Key => ({
  time,
  value,
  tween: 'smooth',
  slope,
  isFree: true,
})

function keyOnCurve(keys: readonly Key[], time: number): Key {
  const index = indexAtOrBefore(keys, time)
  const [from, to] = [keys[Math.max(index, 0)], keys[index + 1]]
  if (Math.abs(time - from.time) <= SAME_TIME) return from
  if (index < 0 || !to) return { ...from, slope: undefined }
  const seconds = to.time - from.time
  const share = (time - from.time) / seconds
  const slopesOf = (i: number): number[] => [from.slope?.[i] ?? 0, to.slope?.[i] ?? 0]
  return bumpKey(
    time,
    from.value.map((start, i) => {
      const [leaving, arriving] = slopesOf(i)
      return hermite(start, leaving * seconds, to.value[i], arriving * seconds, share)
    }),
    from.value.map((start, i) => {
      const [leaving, arriving] = slopesOf(i)
      const rise = (6 * share * (1 - share) * (to.value[i] - start)) / seconds
      return rise + leaving * (1 - share) * (1 - 3 * share) + arriving * share * (3 * share - 2)
    }),
  )
}
