// Questions about a document. A name that is not there is an error that lists the names that are.
import { indexAtOrBefore } from '../curves/keys.ts'
import { type BendMode, type Control, controlsOf } from '../rig/controls.ts'
import type { Assets } from './assets.ts'
import type { Actor, BendSwitch, Clip, KeyTrack, Part, ProjectDocument, Span } from './document.ts'

const MOST_NAMES_LISTED = 16
const LONGEST_QUOTE = 24

export function findNamed<Item extends { name: string }>(items: readonly Item[], name: string, what: string): Item {
  const item = items.find((other) => other.name === name)
  if (item) return item
  const listed = items.slice(0, MOST_NAMES_LISTED).map((other) => shortened(other.name))
  const choices = items.length > 0 ? `There are: ${listed.join(', ')}${items.length > listed.length ? ', …' : '.'}` : ''
  throw new Error(`There is no ${what} "${shortened(name)}". ${choices}`.trim())
}

const shortened = (name: string): string => (name.length > LONGEST_QUOTE ? `${name.slice(0, LONGEST_QUOTE)}…` : name)

/** `wanted`, or the first of "wanted 2", "wanted 3" and so on that is free. */
export function freeName(items: readonly { name: string }[], wanted: string): string {
  const taken = new Set(items.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`
  return name
}

/** The first actor, unless one is named. */
export function actorOf(document: ProjectDocument, name?: string): Actor {
  return name === undefined ? document.actors[0] : findNamed(document.actors, name, 'actor')
}

export function controlOf(actor: Actor, name: string): Control {
  return findNamed(controlsOf(actor.rig), name, 'control')
}

export function currentClipOf(document: ProjectDocument): Clip {
  return findNamed(document.clips, document.currentClip, 'clip')
}

export function emptyPart(actor: string, baseAnimation: number | null = null): Part {
  return { actor, baseAnimation, layers: [], bendSwitches: [], unkeyed: [] }
}

export function partOf(clip: Clip, actor: Actor): Part {
  return clip.parts.find((part) => part.actor === actor.name) ?? emptyPart(actor.name)
}

export function keyTracksOf(part: Part): KeyTrack[] {
  return part.layers.flatMap((layer) => (layer.kind === 'keys' ? layer.tracks : []))
}

export function spansOf(part: Part): Span[] {
  return part.layers.flatMap((layer) => (layer.kind === 'take' ? layer.spans : []))
}

export function takeNamesOf(clip: Clip): string[] {
  const layers = clip.parts.flatMap((part) => part.layers)
  return [...new Set(layers.flatMap((layer) => (layer.kind === 'take' ? [layer.name] : [])))]
}

export function bendSwitchesOf(part: Part, chain: string): BendSwitch[] {
  return part.bendSwitches.find((entry) => entry.chain === chain)?.switches ?? []
}

export function bendModeAt(switches: readonly BendSwitch[], time: number): BendMode {
  const index = indexAtOrBefore(switches, time)
  return index < 0 ? 'angle' : switches[index].mode
}

export function lastTimeOf(items: readonly { time: number }[]): number {
  return items.at(-1)?.time ?? 0
}

/** A clip lasts until its last key, sample or switch. */
export function durationOf(clip: Clip, document: ProjectDocument, assets: Assets): number {
  const ends = clip.parts.flatMap((part) => [
    part.baseAnimation === null
      ? 0
      : assets.model(actorOf(document, part.actor).model).animations[part.baseAnimation].duration,
    ...keyTracksOf(part).map(({ keys }) => lastTimeOf(keys)),
    ...spansOf(part).map(({ end }) => end),
    ...part.bendSwitches.map(({ switches }) => lastTimeOf(switches)),
  ])
  return ends.reduce((latest, end) => Math.max(latest, end), 0)
}
