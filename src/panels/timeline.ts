// The current clip laid out in time: a row for each control on the desktop, and all in one bar in the headset.
import type { Tween } from '../curves/keys.ts'
import type { ModeSwitch, Span } from '../document/document.ts'
import { keyTracksOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import type { Control } from '../rig/controls.ts'

const SHORTEST_TIMELINE_SECONDS = 4

export interface TimelineRow {
  ref: ControlRef
  control: Control
  /** In order of time, one for each time at which any channel is keyed. */
  keys: { time: number; tween: Tween }[]
  /** From the bottom layer up. */
  spans: (Pick<Span, 'start' | 'end' | 'gaps'> & { take: string })[]
  /** On a limb's target. */
  switches: readonly ModeSwitch[]
  isUnkeyed: boolean
}

export function timelineRows({ evaluators }: Editor): TimelineRow[] {
  return evaluators.flatMap(({ actor, part, controls }) =>
    controls.listed.map((control): TimelineRow => {
      const isOwn = (entry: { control: string }): boolean => entry.control === control.name
      const keys = keyTracksOf(part)
        .filter(isOwn)
        .flatMap((track) => track.keys)
      const tweens = new Map(keys.map(({ time, tween }) => [time, tween]))
      return {
        ref: { actor: actor.name, control: control.name },
        control,
        keys: [...tweens].map(([time, tween]) => ({ time, tween })).sort((a, b) => a.time - b.time),
        spans: part.layers.flatMap((layer) =>
          layer.kind === 'take' ? layer.spans.filter(isOwn).map((span) => ({ ...span, take: layer.name })) : [],
        ),
        switches: part.modes.flatMap(({ chain, switches }) =>
          control.role === 'target' && chain === control.chain?.name ? switches : [],
        ),
        isUnkeyed: part.unkeyed.some(isOwn),
      }
    }),
  )
}

/** How much time a timeline shows: the whole clip, and room after it to set the next key in. */
export function timelineSeconds({ transport }: Editor): number {
  return Math.max(Math.ceil(Math.max(transport.duration, transport.time) * 1.1 + 0.5), SHORTEST_TIMELINE_SECONDS)
}
