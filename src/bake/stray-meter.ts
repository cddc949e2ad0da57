import { AFFINE_SIZE, composeAffine, LOCAL_SIZE } from '../math/affine.ts'
import { alongArc, blendAlongChord, TURN_AT, type TurnBlend, turnCosine } from './blends.ts'
import type { PoseSample, PoseSource } from './sample-poses.ts'
import { metresApart } from './skin-error.ts'

/** What happens in less is a jump. Late in a long clip, single precision holds no time much finer than the share. */
const LEAST_SPAN = { seconds: 2e-4, shareOfTime: 2 ** -20 }
/** A longer span can hide a swing to and fro from one look, and from two. */
const LONGEST_SECONDS = { forOneLook: 0.01, forTwoLooks: 0.02 }
/** About 8°. Blends of a wider turn part on either side of its middle, where they agree. */
const LEAST_PLAIN_TURN_COSINE = 0.9975

/** Measures how far a clip is from the blend that a reader makes of two of its poses. */
export class StrayMeter {
  private readonly source: PoseSource
  private readonly skinRadii: Float64Array
  private readonly blends: readonly TurnBlend[]
  private readonly blended: Float64Array
  private readonly blendInScene: Float64Array

  constructor(source: PoseSource, skinRadii: Float64Array, blends: readonly TurnBlend[] = [alongArc]) {
    this.blends = blends
    this.source = source
    this.skinRadii = skinRadii
    this.blended = source.pose.locals.slice()
    this.blendInScene = source.pose.matricesInScene().slice()
  }

  between(from: PoseSample, to: PoseSample): number {
    const { blends, blended } = this
    const seconds = to.time - from.time
    if (seconds < Math.max(LEAST_SPAN.seconds, LEAST_SPAN.shareOfTime * to.time)) return 0
    const isPlain = seconds <= LONGEST_SECONDS.forTwoLooks && !turnsFar(from.locals, to.locals)
    const looks = !isPlain ? 3 : seconds > LONGEST_SECONDS.forOneLook ? 2 : 1
    let worstMetres = 0
    for (let look = 1; look <= looks; look++) {
      const share = look / (looks + 1)
      this.source.evaluate(from.time + share * seconds)
      blendAlongChord(from.locals, to.locals, share, blended)
      for (let way = 0; way < blends.length; way++)
        if (blends[way](from.locals, to.locals, share, blended) || way === 0)
          worstMetres = Math.max(worstMetres, this.metresFromBlended())
    }
    // A bend or a corner between two looks stands out by at most this much more.
    return (worstMetres * (looks + 1)) / looks
  }

  private metresFromBlended(): number {
    const { blended, blendInScene, skinRadii } = this
    const { pose } = this.source
    const { parents } = pose.skeleton
    const exactInScene = pose.matricesInScene()
    let worstMetres = 0
    for (let node = 0; node < parents.length; node++) {
      const at = node * AFFINE_SIZE
      const parentAt = (parents[node] < 0 ? parents.length : parents[node]) * AFFINE_SIZE
      composeAffine(blendInScene, at, blendInScene, parentAt, blended, node * LOCAL_SIZE)
      worstMetres = Math.max(worstMetres, metresApart(blendInScene, at, exactInScene, at, skinRadii[node]))
    }
    return worstMetres
  }
}

function turnsFar(from: Float64Array, to: Float64Array): boolean {
  for (let at = TURN_AT; at < from.length; at += LOCAL_SIZE)
    if (Math.abs(turnCosine(from, at, to, at)) < LEAST_PLAIN_TURN_COSINE) return true
  return false
}
