import type { Key } from '../curves/keys.ts'
import type { SampledTrack } from '../curves/sampled-track.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type Layer, newKeyLayer } from '../document/layer.ts'
import { valueAt } from '../evaluate/edited-track.ts'
import { clamp } from '../math/scalar.ts'
import type { ImportedAnimation } from '../rig/model.ts'

/** Straight lines follow a span that is curved, or is cut off at 0 or 1, in this many pieces. */
const PIECES = 8

/** A file's expression weights are played as keys on the expressions' controls. */
export function expressionLayersOf({ expressionTracks = [] }: ImportedAnimation): Layer[] {
  const tracks = expressionTracks.map((track): KeyTrack => {
    const tween = track.interpolation === 'step' ? 'step' : 'linear'
    const keys = [...new Set(keyTimesOf(track).map((time) => Math.max(time, 0)))].map(
      (time): Key => ({ time, value: [clamp(valueAt(track, time)[0], 0, 1)], tween }),
    )
    const isInHold = ({ value }: Key, i: number): boolean =>
      value[0] === keys[i - 1]?.value[0] && value[0] === keys[i + 1]?.value[0]
    return { control: `expression:${track.name}`, channel: 'value', keys: keys.filter((key, i) => !isInHold(key, i)) }
  })
  return tracks.length > 0 ? [newKeyLayer([], 'replace', tracks, 'Face')] : []
}

function keyTimesOf({ times, values, interpolation }: SampledTrack): number[] {
  const isCutOff = (key: number): boolean => values[key] < 0 || values[key] > 1
  return [...times].flatMap((time, key) => {
    const bends = interpolation === 'cubic' || (interpolation === 'linear' && (isCutOff(key) || isCutOff(key + 1)))
    if (!bends || key === times.length - 1) return time
    return Array.from({ length: PIECES }, (_, piece) => time + ((times[key + 1] - time) * piece) / PIECES)
  })
}
