// A control's marks are what a dope sheet can pick: its keys, the ends of its pins and, on a chain's target, its switches.
import { isLeadIn, type Key, SAME_TIME } from '../curves/keys.ts'
import type { Part } from './document.ts'
import { editableTracksOf, endsOf } from './queries.ts'

export interface Mark {
  time: number
}

/** In order of time, and of those that share a time, the last. */
export function inOrder<Item extends Mark>(items: readonly Item[]): Item[] {
  return items
    .toSorted((a, b) => a.time - b.time)
    .filter(({ time }, i, sorted) => i === sorted.length - 1 || sorted[i + 1].time - time > SAME_TIME)
}

/** By the keys of a control's first track. A drag changes few tracks, and the rest may have thousands of keys. */
const known = new WeakMap<Key[], { sources: Key[][]; shown: Key[] }>()

/** One for each time at which any channel has a key that can be edited. */
export function shownKeysOf(part: Part, control: string): readonly Key[] {
  const sources = editableTracksOf(part).flatMap((track) => (track.control === control ? [track.keys] : []))
  if (sources.length === 0) return []
  const last = known.get(sources[0])
  if (last?.sources.length === sources.length && sources.every((keys, i) => keys === last.sources[i])) return last.shown
  const shown = inOrder(sources.flatMap((keys) => keys.filter((_, i) => !isLeadIn(keys, i))))
  known.set(sources[0], { sources, shown })
  return shown
}

/** The control on whose row a chain's switches lie. */
export const switchedControl = (chain: string): string => `${chain}.target`

export function marksOf(part: Part, control: string): readonly Mark[] {
  const keys = shownKeysOf(part, control)
  const others = [
    ...part.pins.flatMap((pin) => (pin.control === control ? endsOf(pin).map((time) => ({ time })) : [])),
    ...part.modes.flatMap(({ chain, switches }) => (switchedControl(chain) === control ? switches : [])),
  ]
  return others.length > 0 ? inOrder([...others, ...keys]) : keys
}

export function markedControlsOf(part: Part): string[] {
  const owned = [...editableTracksOf(part), ...part.pins].map(({ control }) => control)
  return [...new Set([...owned, ...part.modes.map(({ chain }) => switchedControl(chain))])]
}

export function markedTimesOf(parts: readonly Part[]): { actor: string; control: string; times: number[] }[] {
  return parts.flatMap((part) =>
    markedControlsOf(part).map((control) => ({
      actor: part.actor,
      control,
      times: marksOf(part, control).map(({ time }) => time),
    })),
  )
}
