import type { Key } from '../curves/keys.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type Layer, newKeyLayer } from '../document/layer.ts'
import { valueAt } from '../evaluate/edited-track.ts'
import { clamp } from '../math/scalar.ts'
import type { ImportedAnimation } from '../rig/model.ts'

const TWEENS = { linear: 'linear', step: 'step', cubic: 'smooth' } as const

/** A file's expression weights are played as keys on the expressions' controls. */
export function expressionLayersOf({ expressionTracks = [] }: ImportedAnimation): Layer[] {
  const tracks = expressionTracks.map((track): KeyTrack => {
    const keys = [...new Set(track.times.map((time) => Math.max(time, 0)))].map(
      (time): Key => ({ time, value: [clamp(valueAt(track, time)[0], 0, 1)], tween: TWEENS[track.interpolation] }),
    )
    const isInHold = ({ value }: Key, i: number): boolean =>
      value[0] === keys[i - 1]?.value[0] && value[0] === keys[i + 1]?.value[0]
    return { control: `expression:${track.name}`, channel: 'value', keys: keys.filter((key, i) => !isInHold(key, i)) }
  })
  return tracks.length > 0 ? [newKeyLayer([], 'replace', tracks, 'Face')] : []
}
