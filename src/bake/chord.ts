// glTF turns a node along the arc between two keys. Blender blends each part of the quaternion, which is along the chord:
// the same way round, but slow near the keys and quick in the middle.
import { quat } from 'gl-matrix'
import { sampleAtOrBefore, sampleTrack } from '../curves/sampled-track.ts'
import { AFFINE_SIZE, localPartAt } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Model, NodeTrack } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import type { TurnBlend } from './sample-poses.ts'
import { measureNodes, metresApart } from './skin-error.ts'

export const alongChord: TurnBlend = (from, to, share) => {
  if (quat.dot(from, to) < 0) quat.scale(from, from, -1)
  return quat.normalize(from, quat.lerp(from, from, to, share))
}

/** The most that the chord lags or leads the arc between two keys whose quaternions have this dot product. */
export function chordLagRadians(cosine: number): number {
  const half = Math.acos(Math.min(Math.abs(cosine), 1)) / 2
  if (half < 1e-4) return 0
  const slope = Math.sqrt(Math.tan(half) / half - 1)
  return 2 * (Math.atan(slope) - (slope * half) / Math.tan(half))
}

/** The chord is furthest from the arc at the outer two. The middle is for a wider span of another track. */
const LOOKS = [0.21, 0.5, 0.79]

const [from, to] = [newQuat(), newQuat()]

/** How far the skin is from its place when linear or stepped tracks are played along the chord. It stops past `mostMetres`. */
export function chordErrorMetres(
  tracks: readonly NodeTrack[],
  model: Model,
  scale: number,
  mostMetres: number,
): number {
  const { skinRadii } = measureNodes(model, scale)
  const [onArc, onChord] = [0, 1].map(
    () => new PoseBuffer(model.skeleton, { position: newVec3(), rotation: newQuat(), scale }),
  )
  const turns = tracks.filter(({ part, interpolation }) => part === 'rotation' && interpolation === 'linear')
  const keyTimes = new Set<number>()
  for (const times of new Set(turns.map(({ times }) => times))) for (const time of times) keyTimes.add(time)
  const times = Float64Array.from(keyTimes).sort()
  let worstMetres = 0
  for (let key = 1; key < times.length && worstMetres <= mostMetres; key++) {
    for (const look of LOOKS) {
      const time = times[key - 1] + look * (times[key] - times[key - 1])
      for (const pose of [onArc, onChord]) pose.reset()
      for (const track of tracks) sampleTrack(track, time, onArc.locals, localPartAt(track.node, track.part))
      onChord.locals.set(onArc.locals)
      for (const track of turns) sampleAlongChord(track, time, onChord.locals)
      const [arc, chord] = [onArc.matricesInScene(), onChord.matricesInScene()]
      for (let node = 0, at = 0; node < skinRadii.length; node++, at += AFFINE_SIZE)
        worstMetres = Math.max(worstMetres, metresApart(arc, at, chord, at, skinRadii[node]))
    }
  }
  return worstMetres
}

function sampleAlongChord({ node, times, values }: NodeTrack, time: number, locals: Float64Array): void {
  const key = sampleAtOrBefore(times, time)
  if (key === times.length - 1 || time <= times[key]) return
  for (let i = 0; i < 4; i++) [from[i], to[i]] = [values[4 * key + i], values[4 * key + 4 + i]]
  const share = (time - times[key]) / (times[key + 1] - times[key])
  locals.set(alongChord(from, to, share, node), localPartAt(node, 'rotation'))
}
