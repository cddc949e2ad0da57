import { quat } from 'gl-matrix'
import { AFFINE_SIZE, composeAffine, LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import { newQuat } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { type SampleTime, sampleTimes } from './sample-times.ts'
import { metresApart } from './skin-error.ts'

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

/** How a reader turns a node between two keys. It may write over `from`. */
export type TurnBlend = (from: Quat, to: Readonly<Quat>, share: number, node: number) => Readonly<quat>

export const alongArc: TurnBlend = (from, to, share) => quat.normalize(from, quat.slerp(from, from, to, share))

/** What happens in less is a jump. Late in a long clip, single precision holds no time much finer than the share. */
const LEAST_SPAN = { seconds: 2e-4, shareOfTime: 2 ** -20 }
/** A longer span can hide a swing to and fro from a look at its middle. */
const LONGEST_PLAIN_SPAN_SECONDS = 0.01
/** About 8°. Blends of a wider turn part on either side of its middle, where they agree. */
const LEAST_PLAIN_TURN_COSINE = 0.9975

/** A pose at every frame, and more between two frames for as long as `needsMore` says so of their stray. */
export function* samplePoses(
  source: PoseSource,
  skinRadii: Float64Array,
  fps: number,
  needsMore: (strayMetres: number) => boolean,
  blends?: readonly TurnBlend[],
): Generator<PoseSample> {
  const meter = new StrayMeter(source, skinRadii, blends)
  function* upTo(from: PoseSample, to: PoseSample): Generator<PoseSample> {
    to.strayMetres = meter.between(from, to)
    if (needsMore(to.strayMetres)) {
      const time = Math.fround((from.time + to.time) / 2)
      const middle = poseSampleAt(source, { time, keyTime: time })
      yield* upTo(from, middle)
      yield* upTo(middle, to)
    } else yield to
  }
  let last: PoseSample | undefined
  for (const time of sampleTimes(source.duration, fps, source.jumpTimes)) {
    const sample = poseSampleAt(source, time)
    if (last) yield* upTo(last, sample)
    else yield sample
    last = sample
  }
}

export function poseSampleAt(source: PoseSource, { time, keyTime }: SampleTime): PoseSample {
  source.evaluate(time)
  const { pose } = source
  return { time, keyTime, locals: pose.locals.slice(), inScene: pose.matricesInScene().slice(), strayMetres: 0 }
}

const local = new Float64Array(LOCAL_SIZE)
const [fromTurn, toTurn] = [newQuat(), newQuat()]
const TURN_AT = LOCAL_PARTS.rotation.offset

/** Measures how far a clip is from the blend that a reader makes of two of its poses. */
export class StrayMeter {
  private readonly source: PoseSource
  private readonly skinRadii: Float64Array
  private readonly blends: readonly TurnBlend[]
  private readonly blendInScene: Float64Array

  constructor(source: PoseSource, skinRadii: Float64Array, blends: readonly TurnBlend[] = [alongArc]) {
    this.blends = blends
    this.source = source
    this.skinRadii = skinRadii
    this.blendInScene = source.pose.matricesInScene().slice()
  }

  between(from: PoseSample, to: PoseSample): number {
    const seconds = to.time - from.time
    if (seconds < Math.max(LEAST_SPAN.seconds, LEAST_SPAN.shareOfTime * to.time)) return 0
    const looks = seconds > LONGEST_PLAIN_SPAN_SECONDS || turnsFar(from.locals, to.locals) ? 3 : 1
    let worstMetres = 0
    for (let look = 1; look <= looks; look++) {
      const share = look / (looks + 1)
      this.source.evaluate(from.time + share * seconds)
      for (const blend of this.blends)
        worstMetres = Math.max(worstMetres, this.fromBlend(from.locals, to.locals, share, blend))
    }
    // A bend or a corner between two looks stands out by at most this much more.
    return (worstMetres * (looks + 1)) / looks
  }

  private fromBlend(from: Float64Array, to: Float64Array, share: number, blend: TurnBlend): number {
    const { blendInScene, skinRadii } = this
    const { pose } = this.source
    const { parents } = pose.skeleton
    const exactInScene = pose.matricesInScene()
    let worstMetres = 0
    for (let node = 0; node < parents.length; node++) {
      blendLocals(from, to, node, share, blend)
      const at = node * AFFINE_SIZE
      const parentAt = (parents[node] < 0 ? parents.length : parents[node]) * AFFINE_SIZE
      composeAffine(blendInScene, at, blendInScene, parentAt, local, 0)
      worstMetres = Math.max(worstMetres, metresApart(blendInScene, at, exactInScene, at, skinRadii[node]))
    }
    return worstMetres
  }
}

function turnsFar(from: Float64Array, to: Float64Array): boolean {
  for (let at = TURN_AT; at < from.length; at += LOCAL_SIZE) {
    let cosine = 0
    for (let i = at; i < at + 4; i++) cosine += from[i] * to[i]
    if (Math.abs(cosine) < LEAST_PLAIN_TURN_COSINE) return true
  }
  return false
}

function blendLocals(from: Float64Array, to: Float64Array, node: number, share: number, blend: TurnBlend): void {
  const at = node * LOCAL_SIZE
  for (let i = 0; i < LOCAL_SIZE; i++) local[i] = from[at + i] + (to[at + i] - from[at + i]) * share
  for (let i = 0; i < 4; i++) {
    fromTurn[i] = from[at + TURN_AT + i]
    toTurn[i] = to[at + TURN_AT + i]
  }
  if (quat.exactEquals(fromTurn, toTurn)) return
  const turn = blend(fromTurn, toTurn, share, node)
  for (let i = 0; i < 4; i++) local[TURN_AT + i] = turn[i]
}
