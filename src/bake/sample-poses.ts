import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { TurnBlend } from './blends.ts'
import { type SampleTime, sampleTimes } from './sample-times.ts'
import { StrayMeter } from './stray-meter.ts'

export interface PoseSource {
  /** After `evaluate`, its local transforms are the file's own, root motion included. */
  pose: PoseBuffer
  evaluate(time: number): void
  duration: number
  /** The times of stepped keys, in any order. */
  jumpTimes: readonly number[]
}

export interface PoseSample extends SampleTime {
  locals: Float64Array
  /** As `PoseBuffer.matricesInScene`. */
  inScene: Float64Array
  /** How far the skin strays from a straight blend, on its way here from the sample before. */
  strayMetres: number
}

/**
 * A pose at every frame, and more between two frames for as long as `needsMore` says so of their stray. Each is
 * written over once the next but one is asked for.
 */
export function* samplePoses(
  source: PoseSource,
  skinRadii: Float64Array,
  fps: number,
  needsMore: (strayMetres: number) => boolean,
  blends: readonly TurnBlend[],
): Generator<PoseSample> {
  const meter = new StrayMeter(source, skinRadii, blends)
  /** The soonest is last. */
  const ahead: PoseSample[] = []
  const spare: PoseSample[] = []
  let last: PoseSample | undefined
  for (const frame of sampleTimes(source.duration, fps, source.jumpTimes)) {
    for (let next: PoseSample | undefined = poseSampleAt(source, frame, spare.pop()); next; ) {
      next.strayMetres = last ? meter.between(last, next) : 0
      if (last && needsMore(next.strayMetres)) {
        const time: number = Math.fround((last.time + next.time) / 2)
        ahead.push(next)
        next = poseSampleAt(source, { time, keyTime: time }, spare.pop())
      } else {
        yield next
        if (last) spare.push(last)
        last = next
        next = ahead.pop()
      }
    }
  }
}

export function poseSampleAt(source: PoseSource, { time, keyTime }: SampleTime, spare?: PoseSample): PoseSample {
  source.evaluate(time)
  const [inScene, { locals }] = [source.pose.matricesInScene(), source.pose]
  spare?.locals.set(locals)
  spare?.inScene.set(inScene)
  return {
    time,
    keyTime,
    locals: spare?.locals ?? locals.slice(),
    inScene: spare?.inScene ?? inScene.slice(),
    strayMetres: 0,
  }
}
