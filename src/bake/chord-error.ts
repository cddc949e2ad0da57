import { sampleAtOrBefore, sampleTrack } from '../curves/sampled-track.ts'
import { AFFINE_SIZE, localPartAt } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Model, NodeTrack } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { blendTurns } from './blends.ts'
import { measureNodes, metresApart } from './skin-error.ts'

/** The chord is furthest from the arc at the outer two. The middle is for a wider span of another track. */
const LOOKS = [0.21, 0.5, 0.79]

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
  const share = (time - times[key]) / (times[key + 1] - times[key])
  blendTurns(values, 4 * key, values, 4 * key + 4, share, locals, localPartAt(node, 'rotation'))
}
