import type { Take } from './take.ts'
import type { Track } from './tracks.ts'

/** A held key is a line that stays level until this long before the next. */
const JUMP_SECONDS = 0.001

/** The times at which straight lines follow a track: every key, and every frame where it bends. */
export function* sampleTimes(
  { curves, bendsBetween }: Track,
  { start, end }: Take,
  framesPerSecond: number,
): Generator<number> {
  const keyTimes = new Set([start, end])
  for (const { times } of curves) for (const time of times) if (time > start && time < end) keyTimes.add(time)
  const sorted = Float64Array.from(keyTimes).sort()
  for (let key = 0; key + 1 < sorted.length; key++) {
    const [from, to] = [sorted[key], sorted[key + 1]]
    const shapes = curves.map((curve) => curve.shapeAfter(from))
    const isCurved = shapes.includes('curved')
    const frames = Math.round((to - from) * framesPerSecond)
    yield from
    if (frames > 1 && (isCurved || shapes.includes('straight')) && bendsBetween(from, to, isCurved)) {
      for (let frame = 1; frame < frames; frame++) yield from + ((to - from) * frame) / frames
    }
    if (shapes.includes('held') && to - from > 2 * JUMP_SECONDS) yield to - JUMP_SECONDS
  }
  yield end
}
