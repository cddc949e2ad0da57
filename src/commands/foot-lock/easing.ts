// The offsets that bring a foot to its lock and away again, while its swing keeps its own shape.
import { noOffset, offsetBetween } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { placeAt } from '../../evaluate/fastening.ts'
import { blendToward } from '../../math/geometry.ts'
import { smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Work } from '../../math/work.ts'
import { CHANNEL_WIDTHS } from '../../rig/controls.ts'
import { frameTimesOf, sceneOf, storedValueOf } from '../clip-edits/channels.ts'
import type { Offsets } from '../offset-tracks.ts'

const EASE_SECONDS = 0.25

/** For the feet of a document without the locks. A loop goes `travel` in each lap. */
export function* easingOffsets(
  document: ProjectDocument,
  actor: Actor,
  locks: Pin[],
  seconds: number,
  travel: Vec3 | null,
  assets: Assets,
): Work<Offsets[]> {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const times = frameTimesOf(seconds)
  const offsetAt = (pin: Pin, time: number, channel: 'position' | 'rotation'): number[] => {
    const laps = travel && time > seconds ? 1 : 0
    scene.evaluateWithControls(time - laps * seconds)
    const place = placeAt(pin, time).map((metres, axis) => metres - laps * (travel?.[axis] ?? 0))
    const wanted = channel === 'position' ? place : [...(pin.rotation ?? noOffset(4))]
    evaluator.actorSpace.fromScene(channel, wanted)
    return offsetBetween(storedValueOf(evaluator, { control: pin.control, channel }), wanted)
  }
  const all: Offsets[] = []
  for (const control of new Set(locks.map((pin) => pin.control))) {
    for (const channel of ['position', 'rotation'] as const) {
      const width = CHANNEL_WIDTHS[channel]
      const edges: { time: number; offset: number[] }[] = []
      for (const pin of locks) {
        if (pin.control !== control || pin.to - pin.from >= seconds) continue
        for (const time of [pin.from, pin.to]) edges.push({ time, offset: offsetAt(pin, time, channel) })
        yield
      }
      if (edges.length === 0) continue
      const lapped = (travel ? [-1, 0, 1] : [0]).flatMap((laps) =>
        edges.map(({ time, offset }) => ({ time: time + laps * seconds, offset })),
      )
      // Between two locks, it goes from one offset toward none and on to the next. Under a lock it does not show.
      const knots = lapped.flatMap((edge, i) => {
        const isArrival = i % 2 === 0
        const gap = Math.abs((lapped[isArrival ? i - 1 : i + 1]?.time ?? Infinity) - edge.time)
        if (gap <= 2 * EASE_SECONDS) return [edge]
        const free = { time: edge.time + (isArrival ? -EASE_SECONDS : EASE_SECONDS), offset: noOffset(width) }
        return isArrival ? [free, edge] : [edge, free]
      })
      let next = 1
      const values = times.map((time) => {
        while (next < knots.length - 1 && knots[next].time < time) next++
        const value = [...knots[next - 1].offset]
        blendToward(value, knots[next].offset, smoothstep(knots[next - 1].time, knots[next].time, time))
        return value
      })
      all.push({ control, channel, values })
    }
  }
  return all
}
