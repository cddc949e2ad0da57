// Keys, pins and switches at other times.
import { isLeadIn, itemAt, JUMP_SECONDS, type Key, SAME_TIME } from '../curves/keys.ts'
import type { Part, Pin } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { LIMITS } from '../document/limits.ts'
import { inOrder, switchedControl } from '../document/marks.ts'
import { findNamed } from '../document/names.ts'
import { isEditable } from '../document/queries.ts'
import type { ChosenMarks } from './key-set.ts'
import { setSwitches } from './switches.ts'

export interface TimeMap {
  timeOf(time: number): number
  /** How many times longer the keys then take. */
  stretch: number
}

/** The part with each of its editable tracks changed. A track with no keys goes, and so does a layer with no tracks. */
export function withTracksChanged(part: Part, change: (track: KeyTrack) => KeyTrack): Part {
  const layers = part.layers.map((layer) => {
    if (layer.kind !== 'keys') return layer
    const tracks = layer.tracks.map((track) => (isEditable(part, layer, track.control) ? change(track) : track))
    const isSame = tracks.every((track, i) => track === layer.tracks[i])
    return isSame ? layer : { ...layer, tracks: tracks.filter(({ keys }) => keys.length > 0) }
  })
  return { ...part, layers: layers.filter((layer) => layer.kind !== 'keys' || layer.tracks.length > 0) }
}

/** The chosen marks at their new times, in place of any that they land on. */
export function withMarksMoved(chosen: ChosenMarks, { timeOf: unchecked, stretch }: TimeMap): Part {
  const timeOf = (time: number): number => withinClip(unchecked(time))
  const timeOn = (control: string, time: number): number => (chosen.has(control, time) ? timeOf(time) : time)
  const events = [
    ...chosen.part.pins.map(({ control, to }) => ({ control, time: to })),
    ...chosen.part.modes.flatMap(({ chain, switches }) =>
      switches.map(({ time }) => ({ control: switchedControl(chain), time })),
    ),
  ]
  /** A track that begins at a switch, or where a prop is put down, stays with that. Any other goes with its first key. */
  const startOf = (track: KeyTrack, start: number): number => {
    const causes = events.filter(({ time }) => Math.abs(time - start) <= SAME_TIME)
    if (causes.length === 0) return chosen.hasKey(track, 0) ? Math.max(unchecked(start), 0) : start
    const isMoved = itemAt(track.keys, start)
      ? chosen.has(track.control, start)
      : causes.every(({ control }) => chosen.has(control, start))
    return isMoved ? timeOf(start) : start
  }
  const part = withTracksChanged(chosen.part, (track) => {
    const start = track.start === undefined ? 0 : startOf(track, track.start)
    if (!chosen.hasAnyOf(track.control)) return withStart(track, start)
    const moved = track.keys.flatMap((key, i) => {
      if (!chosen.hasKey(track, i)) return []
      const time = isLeadIn(track.keys, i) ? timeOf(track.keys[i + 1].time) - JUMP_SECONDS : timeOf(key.time)
      return time < 0 ? [] : [{ ...key, time, ...(key.slope && { slope: key.slope.map((rate) => rate / stretch) }) }]
    })
    const keys = withKeysLanded(
      track.keys.filter((_, i) => !chosen.hasKey(track, i)),
      inOrder(moved),
    )
    return withStart({ ...track, keys }, start)
  })
  part.pins = checkedPins(
    part.pins.map((pin) => ({ ...pin, from: timeOn(pin.control, pin.from), to: timeOn(pin.control, pin.to) })),
  )
  for (const { chain, kind, switches } of chosen.part.modes) {
    const isMoved = ({ time }: { time: number }): boolean => chosen.has(switchedControl(chain), time)
    if (!switches.some(isMoved)) continue
    const moved = switches.filter(isMoved).map(({ time, mode }) => ({ time: timeOf(time), mode }))
    const all = inOrder([...switches.filter((each) => !isMoved(each)), ...moved])
    setSwitches(part, findNamed(chosen.actor.rig.chains, chain, 'chain'), kind, all)
  }
  return part
}

function withinClip(time: number): number {
  if (time < -SAME_TIME) throw new Error('That would put a key before the start of the clip.')
  if (time > LIMITS.clipSeconds) throw new Error(`That would put a key later than ${LIMITS.clipSeconds} s.`)
  return Math.max(time, 0)
}

/** Both lists are in order of time. A key that is landed on goes, with its lead-in. */
export function withKeysLanded(keys: readonly Key[], landing: readonly Key[]): Key[] {
  const kept = keys.filter((_, i) => !itemAt(landing, keys[isLeadIn(keys, i) ? i + 1 : i].time))
  return inOrder([...kept, ...landing])
}

/** A track is in force by its first key at the latest. */
export function withStart({ start: _, ...track }: KeyTrack, wanted: number): KeyTrack {
  const start = Math.min(wanted, track.keys[0].time)
  return start > 0 ? { ...track, start } : track
}

export function checkedPins(pins: readonly Pin[]): Pin[] {
  const pinnedUntil = new Map<string, number>()
  return pins
    .toSorted((a, b) => a.from - b.from)
    .map((pin) => {
      const { control, from, to } = pin
      const earliest = pinnedUntil.get(control) ?? 0
      if (to <= from + SAME_TIME) throw new Error(`A pin of ${control} would end before it begins.`)
      if (from < earliest - SAME_TIME) throw new Error(`Two pins of ${control} would overlap at ${from.toFixed(2)} s.`)
      pinnedUntil.set(control, to)
      return from < earliest ? { ...pin, from: earliest } : pin
    })
}
