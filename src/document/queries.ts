// Questions about a document.

import { indexAtOrBefore, SAME_TIME } from '../curves/keys.ts'
import {
  CHAIN_MODES,
  type Control,
  controlsOf,
  jointControlNamed,
  type Mode,
  type ModeKind,
  ownControlName,
} from '../rig/controls.ts'
import { faceControlsOf } from '../rig/face.ts'
import type { Assets } from './assets.ts'
import { editedSeconds } from './base-edit.ts'
import type { Actor, CameraProp, Clip, ModeSwitch, Part, Pin, ProjectDocument } from './document.ts'
import type { KeyTrack } from './key-track.ts'
import type { Layer } from './layer.ts'
import { LIMITS } from './limits.ts'
import { lengthOf } from './motion-layer.ts'
import { findNamed } from './names.ts'
import type { Span } from './span.ts'
import { uneditedBaseOf } from './stored-animation.ts'

/** The first actor, unless one is named. */
export function actorOf(document: ProjectDocument, name?: string): Actor {
  return name === undefined ? document.actors[0] : findNamed(document.actors, name, 'actor')
}

/** By its own name, or by its controller's. */
export function controlOf(actor: Actor, given: string, assets: Assets): Control {
  const model = assets.modelOf(actor)
  const name = ownControlName(given, actor.rig)
  const faces = faceControlsOf(model)
  const kin = /^(morph|expression):/.test(name) ? [...faces.values()] : null
  return (
    faces.get(name) ??
    jointControlNamed(name, model.skeleton) ??
    findNamed<Control>(kin ?? controlsOf(actor.rig, model.skeleton), name, 'control')
  )
}

export function jointOf(actor: Actor, name: string, assets: Assets): number {
  const { names, joints } = assets.modelOf(actor).skeleton
  const named = joints.map((node) => ({ name: names[node], node }))
  return findNamed(named, name, 'joint').node
}

export function isCamera<Each extends Pick<Actor, 'prop'>>(actor: Each): actor is Each & { prop: CameraProp } {
  return actor.prop?.shape === 'camera'
}

/** A prop made here, or a model with no joints of its own to pose. */
export function isProp({ prop, rig, build }: Actor): boolean {
  const hasBuiltJoints = build?.some(({ kind }) => kind === 'joint') ?? false
  return prop !== null || (rig.hips === null && rig.chains.length === 0 && !hasBuiltJoints)
}

export function currentClipOf(document: ProjectDocument): Clip {
  return findNamed(document.clips, document.currentClip, 'clip')
}

export function emptyPart(actor: string, baseAnimation: Part['baseAnimation'] = null): Part {
  return { actor, baseAnimation, layers: [], modes: [], pins: [], links: [], unkeyed: [] }
}

export function partOf(clip: Clip, actor: Actor): Part {
  return clip.parts.find((part) => part.actor === actor.name) ?? emptyPart(actor.name)
}

/** Whether one of a part's layers has any effect, on the control if one is named. */
export function isHeard({ layers }: Pick<Part, 'layers'>, layer: Layer, control?: string): boolean {
  if (layer.isMuted || layer.weight === 0 || (control !== undefined && layer.mask.includes(control))) return false
  return layer.isSolo || !layers.some(({ isSolo }) => isSolo)
}

/** Those that it has keys or samples for. */
export function controlsIn(layer: Layer): string[] {
  return [...new Set((layer.kind === 'keys' ? layer.tracks : layer.spans).map(({ control }) => control))]
}

export function lapsOf({ layers }: Part): Layer[] {
  return layers.filter(({ lapOf }) => lapOf !== null)
}

export function keyTracksOf(part: Part): KeyTrack[] {
  return part.layers.flatMap((layer) => (layer.kind === 'keys' ? layer.tracks : []))
}

/** Whether edits of keys reach the layer. A loop's layer would only be made again. */
export function isEditable(part: Part, layer: Layer, control: string): boolean {
  // Over an imported clip, the many keys of the locks and the ground keep that clip's time, and would bury the animator's.
  const isOfClip = part.baseAnimation !== null && (layer.role === 'lock' || layer.role === 'ground')
  return layer.role !== 'loop' && !isOfClip && isHeard(part, layer, control)
}

export function editableTracksOf(part: Part): KeyTrack[] {
  return part.layers.flatMap((layer) =>
    layer.kind === 'keys' ? layer.tracks.filter(({ control }) => isEditable(part, layer, control)) : [],
  )
}

export function heardSpansOf(part: Part): Span[] {
  return part.layers.flatMap((layer) =>
    layer.kind === 'take' ? layer.spans.filter(({ control }) => isHeard(part, layer, control)) : [],
  )
}

export function hasStarted({ start = 0 }: KeyTrack, time: number): boolean {
  return start <= time + SAME_TIME
}

export function spansOf(part: Part): Span[] {
  return part.layers.flatMap((layer) => (layer.kind === 'take' ? layer.spans : []))
}

export function takeNamesOf(clip: Clip): string[] {
  const layers = clip.parts.flatMap((part) => part.layers)
  return [...new Set(layers.flatMap((layer) => (layer.kind === 'take' ? [layer.name] : [])))]
}

export function switchesOf(part: Part, chain: string, kind: ModeKind): ModeSwitch[] {
  return part.modes.find((track) => track.chain === chain && track.kind === kind)?.switches ?? []
}

export function modeAt<Kind extends ModeKind>(kind: Kind, switches: readonly ModeSwitch[], time: number): Mode<Kind> {
  const index = indexAtOrBefore(switches, time)
  return index < 0 ? CHAIN_MODES[kind][0] : switches[index].mode
}

export const isEndless = ({ to }: Pick<Pin, 'to'>): boolean => to >= LIMITS.clipSeconds

/** The times at which it begins and, if it does, ends. */
export const endsOf = (pin: Pin): number[] => (isEndless(pin) ? [pin.from] : [pin.from, pin.to])

export function pinAt({ pins }: Part, control: string, time: number): Pin | undefined {
  return pins.findLast((pin) => pin.control === control && pin.from - SAME_TIME <= time && time <= pin.to + SAME_TIME)
}

export function lastTimeOf(items: readonly { time: number }[]): number {
  return items.at(-1)?.time ?? 0
}

/** A clip lasts until its last key, sample, switch, pin or motion layer has ended. What is not heard does not count. */
export function durationOf(clip: Clip, document: ProjectDocument, assets: Assets): number {
  const ends = clip.parts.flatMap((part) => [
    editedSeconds(uneditedBaseOf(part, actorOf(document, part.actor), assets)?.duration ?? 0, part.baseEdits),
    ...editableTracksOf(part).map(({ keys }) => lastTimeOf(keys)),
    ...heardSpansOf(part).map(({ end }) => end),
    ...part.modes.map(({ switches }) => lastTimeOf(switches)),
    ...part.pins.flatMap(endsOf),
    ...part.links.map(({ time, layer }) => time + lengthOf(layer)),
  ])
  return ends.reduce((latest, end) => Math.max(latest, end), clip.leastSeconds ?? 0)
}

/** Whether any clip has keys, takes or pins for a control of the actor other than its root. */
export function isPosed({ clips }: ProjectDocument, actor: Actor): boolean {
  const parts = clips.map((clip) => partOf(clip, actor))
  return parts.some((part) =>
    [...keyTracksOf(part), ...spansOf(part), ...part.pins].some(({ control }) => control !== 'root'),
  )
}

/** When each of a layer's spans or tracks begins and ends. */
export function rangesOf(layer: Layer): { control: string; start: number; end: number }[] {
  if (layer.kind === 'take') return layer.spans
  return layer.tracks.map(({ control, keys }) => ({ control, start: keys[0].time, end: lastTimeOf(keys) }))
}
