// The offsets that close a loop.

import { sampleKeys } from '../../curves/key-curve.ts'
import { type Key, SAME_TIME } from '../../curves/keys.ts'
import { type Ends, endTimesOf, seamKeys } from '../../curves/seam.ts'
import type { ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { addOffset } from '../../evaluate/sources.ts'
import { isSameChannel } from '../key-destination.ts'
import { withLoopTracks } from './loop-layer.ts'
import { type Closing, type Seam, seamsOf, type Travel } from './seams.ts'

/** In metres, degrees or parts of a quaternion, and in those a second. */
const NEGLIGIBLE = 1e-4

/** How the loop was closed before a change. */
interface Earlier {
  tracks: readonly KeyTrack[]
  isUnchanged(seam: Seam): boolean
  /** The moment that was edited. The end nearer to it stays as it is shown, and the other follows. */
  time?: number
}

/** `open` has no loop layer. */
export function closingTracks(open: ProjectDocument, closing: Closing, travel: Travel, earlier?: Earlier): KeyTrack[] {
  const groups = seamsOf(open, closing, travel)
  const unchanged = groups.flat().filter((seam) => earlier?.isUnchanged(seam))
  const tracks = earlier?.tracks.filter((track) => unchanged.some((seam) => isSameChannel(seam, track))) ?? []
  let [measured, measuredTracks] = [groups, 0]
  for (const [i, group] of groups.entries()) {
    if (group.every((seam) => unchanged.includes(seam))) continue
    // What closes one group moves where the later ones start from.
    if (tracks.length > measuredTracks)
      measured = seamsOf(withLoopTracks(open, closing.actor, [...tracks]), closing, travel)
    measuredTracks = tracks.length
    for (const seam of measured[i]) {
      if (unchanged.some((other) => isSameChannel(other, seam))) continue
      const keys = closingKeys(seam, closing, earlier)
      if (keys.some(isNeeded)) tracks.push({ control: seam.control, channel: seam.channel, keys })
    }
  }
  return tracks
}

const isNeeded = ({ value, slope = [] }: Key): boolean =>
  [...value.slice(0, 3), ...slope].some((number) => Math.abs(number) > NEGLIGIBLE)

function closingKeys(seam: Seam, { seconds, blendSeconds }: Closing, earlier?: Earlier): Key[] {
  const [atStart, atEnd] = seam.freeShares
  if (atStart + atEnd === 0) return []
  if (earlier?.time === undefined || atStart * atEnd === 0)
    return seamKeys(seam.ends, seconds, blendSeconds, atStart / (atStart + atEnd))
  const keepsStart = earlier.time < seconds / 2
  const old = earlier.tracks.find((track) => isSameChannel(track, seam))?.keys
  if (!old) return seamKeys(seam.ends, seconds, blendSeconds, keepsStart ? 0 : 1)
  const time = keepsStart ? 0 : seconds
  const oldEnd = old[keepsStart ? 0 : old.length - 1]
  const slope = Math.abs(oldEnd.time - time) <= SAME_TIME ? oldEnd.slope : oldEnd.value.map(() => 0)
  const kept: Key = { ...oldEnd, time, slope }
  const keysWith = (ends: Ends): Key[] =>
    seamKeys(ends, seconds, blendSeconds, keepsStart ? 0 : 1).with(keepsStart ? 0 : -1, kept)
  const keptKeys = keysWith(seam.ends)
  const shown = endTimesOf(seconds).map((at, i) => {
    const [value, offset]: number[][] = [[...seam.ends[i]], []]
    sampleKeys(keptKeys, at, offset)
    if (i < 2 === keepsStart) addOffset(value, offset, 1)
    return value
  })
  return keysWith(shown as Ends)
}
