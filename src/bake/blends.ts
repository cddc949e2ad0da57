// glTF turns a node along the arc between two keys. Blender blends each part of the quaternion, which is along the chord:
// the same way round, but slow near the keys and quick in the middle.
import { STRAIGHT_BLEND_COSINE } from '../curves/sampled-track.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'

export const TURN_AT = LOCAL_PARTS.rotation.offset

/** How a reader turns the nodes between two poses. It amends a blend along the chord, and says whether it had to. */
export type TurnBlend = (from: Float64Array, to: Float64Array, share: number, blended: Float64Array) => boolean

export const alongChord: TurnBlend = () => false

export const alongArc: TurnBlend = (from, to, share, blended) => {
  let isAmended = false
  for (let at = TURN_AT; at < from.length && share !== 0.5; at += LOCAL_SIZE) {
    const cosine = Math.abs(turnCosine(from, at, to, at))
    if (cosine >= STRAIGHT_BLEND_COSINE) continue
    blendTurns(from, at, to, at, shareOnChord(share, Math.acos(cosine)), blended, at)
    isAmended = true
  }
  return isAmended
}

/** Of all the local transforms of two poses. */
export function blendAlongChord(from: Float64Array, to: Float64Array, share: number, out: Float64Array): void {
  for (let at = 0; at < from.length; at++) out[at] = from[at] + (to[at] - from[at]) * share
  for (let at = TURN_AT; at < from.length; at += LOCAL_SIZE) blendTurns(from, at, to, at, share, out, at)
}

export const turnCosine = (a: ArrayLike<number>, aAt: number, b: ArrayLike<number>, bAt: number): number =>
  a[aAt] * b[bAt] + a[aAt + 1] * b[bAt + 1] + a[aAt + 2] * b[bAt + 2] + a[aAt + 3] * b[bAt + 3]

/** Where the chord has the turn that the arc has at `share`. The arc is the angle between the quaternions. */
export function shareOnChord(share: number, arcRadians: number): number {
  const toward = Math.sin(share * arcRadians)
  return toward / (toward + Math.sin((1 - share) * arcRadians))
}

/** Along the chord, the short way round. */
export function blendTurns(
  from: ArrayLike<number>,
  fromAt: number,
  to: ArrayLike<number>,
  toAt: number,
  share: number,
  out: Float64Array,
  outAt: number,
): void {
  const toward = turnCosine(from, fromAt, to, toAt) < 0 ? -share : share
  for (let i = 0; i < 4; i++) out[outAt + i] = from[fromAt + i] * (1 - share) + to[toAt + i] * toward
  const scale = 1 / Math.sqrt(turnCosine(out, outAt, out, outAt))
  for (let i = 0; i < 4; i++) out[outAt + i] *= scale
}

/** The most that the chord lags or leads the arc between two keys whose quaternions have this dot product. */
export function chordLagRadians(cosine: number): number {
  const half = Math.acos(Math.min(Math.abs(cosine), 1)) / 2
  if (half < 1e-4) return 0
  const tangent = Math.tan(half)
  const slope = Math.sqrt(tangent / half - 1)
  return 2 * (Math.atan(slope) - (slope * half) / tangent)
}
