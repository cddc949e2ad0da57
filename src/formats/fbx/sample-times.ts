import type { Take } from './take.ts'
import type { Track } from './tracks.ts'

/** A held key is a line that stays level until this long before the next. */
const JUMP_SECONDS = 0.001

/** From one key of any of a track's curves to the next, in the file's seconds. */
interface Stretch {
  from: number
  to: number
  /** How many straight lines it takes to follow. */
  lineCount: number
  endsInJump: boolean
}

function* stretchesOf({ curves, bendsBetween }: Track, { start, end, framesPerSecond }: Take): Generator<Stretch> {
  const keyTimes = new Set([start, end])
  for (const { times } of curves) for (const time of times) if (time > start && time < end) keyTimes.add(time)
  const sorted = Float64Array.from(keyTimes).sort()
  for (let key = 0; key + 1 < sorted.length; key++) {
    const [from, to] = [sorted[key], sorted[key + 1]]
    const shapes = curves.map((curve) => curve.shapeAfter(from))
    const isCurved = shapes.includes('curved')
    const frames = Math.round((to - from) * framesPerSecond)
    const bends = frames > 1 && (isCurved || shapes.includes('straight')) && bendsBetween(from, to, isCurved)
    yield {
      from,
      to,
      lineCount: bends ? frames : 1,
      endsInJump: shapes.includes('held') && to - from > 2 * JUMP_SECONDS,
    }
  }
}

/** About how many times `sampleTimes` gives, found without making them. */
export function sampleCount(track: Track, take: Take): number {
  let count = 1
  for (const { lineCount } of stretchesOf(track, take)) count += lineCount
  return count
}

/** The file's times at which straight lines follow a track: every key, and every frame where it bends. */
export function sampleTimes(track: Track, take: Take): number[] {
  const times: number[] = []
  const add = (time: number): void => {
    // Keys that a GLB's floats cannot tell apart are one key.
    if (Math.fround(time - take.start) === Math.fround(times[times.length - 1] - take.start)) times.pop()
    times.push(time)
  }
  for (const { from, to, lineCount, endsInJump } of stretchesOf(track, take)) {
    for (let line = 0; line < lineCount; line++) add(from + ((to - from) * line) / lineCount)
    if (endsInJump) add(to - JUMP_SECONDS)
  }
  add(take.end)
  return times
}
