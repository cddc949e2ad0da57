// The current clip laid out in time: a row for each control on the desktop, and all in one bar in the headset.
import type { Tween } from '../curves/keys.ts'
import type { ModeSwitch, ObjectRef, Part } from '../document/document.ts'
import { inOrder, type Mark, marksOf, shownKeysOf } from '../document/marks.ts'
import { lengthOf } from '../document/motion-layer.ts'
import { isHeard, isProp, switchesOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import type { Editor } from '../editor/editor.ts'
import { type ControlRef, isSameControl } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { timingOf } from '../evaluate/fastening.ts'
import { type Control, controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { controlLabel } from './labels.ts'
import { colourOf, PALETTE } from './palette.ts'

const EMPTY_TIMELINE_SECONDS = 4
const SHORTEST_TIMELINE_SECONDS = 2

/** `to` is infinite where it never ends. */
export interface Stretch {
  from: number
  to: number
}

export interface PinBar extends Stretch {
  name: string
  easeIn: Stretch
  /** Empty for what is put down and stays there. */
  easeOut: Stretch
}

export interface TimelineRow {
  ref: ControlRef
  control: Control
  /** The chain that it steers, or that poses its joint. */
  chain: Chain | null
  label: string
  colour: string
  /** In order of time, one for each time at which any channel is keyed. */
  keys: { time: number; tween: Tween; isHeard: boolean }[]
  /** All that can be picked, in order of time. */
  marks: readonly Mark[]
  /** From the bottom layer up. */
  spans: (Pick<Span, 'start' | 'end' | 'gaps'> & { take: string; isHeard: boolean })[]
  pins: PinBar[]
  /** On a chain's target: between angle and goal, and between IK and FK. */
  switches: readonly ModeSwitch[]
  /** On a chain's target. */
  fkStretches: Stretch[]
  isUnkeyed: boolean
}

/** A row for each of the rig's controls, each joint that has anything, and the selected joint. */
export function timelineRows({ evaluators, state: { selection } }: Editor): TimelineRow[] {
  return evaluators.flatMap((evaluator) => {
    const controls = new Set(evaluator.controls.listed)
    if (selection?.actor === evaluator.actor.name) controls.add(evaluator.control(selection.control))
    return [...controls].map((control) => rowOf(control, evaluator, evaluators))
  })
}

/** Those that have anything, or are selected or held. What a second hand is recording for the first time is only held. */
export function rowsWorthShowing({ state, grabs }: Editor, rows: readonly TimelineRow[]): TimelineRow[] {
  return rows.filter(
    ({ ref, keys, marks, spans, isUnkeyed }) =>
      keys.length + marks.length + spans.length > 0 ||
      isUnkeyed ||
      isSameControl(ref, state.selection) ||
      grabs.isHeld(ref),
  )
}

function rowOf(control: Control, { actor, part, rest }: ActorEvaluator, all: readonly ActorEvaluator[]): TimelineRow {
  const { name, role, node } = control
  const isOwn = (entry: { control: string }): boolean => entry.control === name
  const silentKeys = part.layers
    .flatMap((layer) => (layer.kind === 'keys' && !isHeard(part, layer, name) ? layer.tracks.filter(isOwn) : []))
    .flatMap(({ keys }) => keys.map(({ time, tween }) => ({ time, tween, isHeard: false })))
  const heardKeys = shownKeysOf(part, name).map(({ time, tween }) => ({ time, tween, isHeard: true }))
  const chain =
    node === null ? control.chain : (actor.rig.chains.find((each) => rest.nodesBakedBy(each).includes(node)) ?? null)
  const switchedChain = role === 'target' ? chain : null
  const solveSwitches = switchedChain ? switchesOf(part, switchedChain.name, 'solve') : []
  const isObject = role === 'root' && isProp(actor)
  return {
    ref: { actor: actor.name, control: name },
    control,
    chain,
    label: isObject && !control.controller ? actor.name : controlLabel(control),
    colour: control.controller?.colour ?? (isObject ? PALETTE.accent : colourOf({ chain })),
    keys: silentKeys.length > 0 ? inOrder([...silentKeys, ...heardKeys]) : heardKeys,
    marks: marksOf(part, name),
    spans: part.layers.flatMap((layer) =>
      layer.kind === 'take'
        ? layer.spans.filter(isOwn).map((span) => ({ ...span, take: layer.name, isHeard: isHeard(part, layer, name) }))
        : [],
    ),
    pins: part.pins.filter(isOwn).map((pin) => {
      const { easeInFrom, from, to, easeOutFrom, easeOutTo } = timingOf(pin, part)
      return {
        name: pin.object ? `Pinned to ${holderLabel(pin.object, all)}` : 'Pinned',
        from,
        to,
        easeIn: { from: Math.max(easeInFrom, 0), to: from },
        easeOut: easeOutFrom < easeOutTo ? { from: easeOutFrom, to: easeOutTo } : { from: to, to },
      }
    }),
    switches: switchedChain ? [...switchesOf(part, switchedChain.name, 'bend'), ...solveSwitches] : [],
    fkStretches: solveSwitches.flatMap(({ time, mode }, i) =>
      mode === 'fk' ? [{ from: time, to: solveSwitches[i + 1]?.time ?? Infinity }] : [],
    ),
    isUnkeyed: part.unkeyed.some(isOwn),
  }
}

/** The end of a limb is named as its target is. */
function holderLabel({ actor, joint }: ObjectRef, evaluators: readonly ActorEvaluator[]): string {
  const holder = evaluators.find((each) => each.actor.name === actor)
  const chain = holder?.actor.rig.chains.find((each) => endOf(each) === joint)
  return holder && chain ? controlLabel(holder.control(controlName('target', chain))) : actor
}

/** The motion layers that are linked, each for as long as it goes on changing. */
export function linkBars({ links }: Part): (Stretch & { name: string })[] {
  return links.map(({ time, layer }) => ({ name: layer.name, from: time, to: time + lengthOf(layer) }))
}

/** Where the clip ends, with its ranges and its sound. */
export function contentSeconds({ editor: { transport }, sound }: Studio): number {
  const ends = [transport.loopRange, transport.punchRange, sound.range].map((range) => range?.to ?? 0)
  return Math.max(transport.duration, transport.comparedEnd(), ...ends)
}

/** How much time a timeline shows: all that the clip holds, and room after it to set the next key in. */
export function timelineSeconds(studio: Studio): number {
  const { time, take } = studio.editor.transport
  const content = contentSeconds(studio)
  const least = content === 0 || take ? EMPTY_TIMELINE_SECONDS : SHORTEST_TIMELINE_SECONDS
  return Math.max(Math.ceil(Math.max(content, time) * 1.1 + 0.5), least)
}
