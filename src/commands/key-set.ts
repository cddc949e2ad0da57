// How a command names many keys, and what goes along with them.
import { z } from 'zod'
import { indexAtOrBefore, isLeadIn, itemAt, type Key, SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Clip, Part, Pin, ProjectDocument } from '../document/document.ts'
import { secondsField, textField } from '../document/fields.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { inOrder, type Mark, markedControlsOf, marksOf, shownKeysOf } from '../document/marks.ts'
import { actorOf, controlOf, editableTracksOf, endsOf, partOf } from '../document/queries.ts'
import { restOf } from '../evaluate/rest.ts'
import { actorFields } from './control-values.ts'

/** With no control, all of the actor's. With no times and no range, all of the control's keys. */
export const keySetField = z
  .array(
    z.strictObject({
      ...actorFields,
      control: textField.optional(),
      times: z.array(secondsField).optional(),
      from: secondsField.optional(),
      to: secondsField.optional(),
    }),
    { error: 'must be a list, such as [{ "control": "hips", "from": 0, "to": 1 }]' },
  )
  .min(1, { error: 'must name some keys' })

export type KeySet = z.output<typeof keySetField>

/** The marks that are chosen of one actor. */
export class ChosenMarks {
  readonly actor: Actor
  readonly part: Part
  private readonly byControl = new Map<string, Mark[]>()

  constructor(actor: Actor, part: Part) {
    this.actor = actor
    this.part = part
  }

  get marks(): Mark[] {
    return [...this.byControl.values()].flat()
  }

  add(control: string, marks: readonly Mark[]): void {
    this.byControl.set(control, inOrder([...(this.byControl.get(control) ?? []), ...marks]))
  }

  hasAnyOf(control: string): boolean {
    return this.byControl.has(control)
  }

  has(control: string, time: number): boolean {
    return itemAt(this.byControl.get(control) ?? [], time) !== undefined
  }

  hasPin(pin: Pin): boolean {
    return endsOf(pin).every((time) => this.has(pin.control, time))
  }

  hasKey({ control, keys }: KeyTrack, index: number): boolean {
    return this.has(control, keys[isLeadIn(keys, index) ? index + 1 : index].time)
  }

  /** Adds the pins and switches between two chosen keys, and for each chosen switch, the keys that keep it from showing. */
  addCarried(assets: Assets): this {
    for (const control of this.byControl.keys()) {
      const keys = shownKeysOf(this.part, control)
      const isChosen = (key?: Key): boolean => key !== undefined && this.has(control, key.time)
      const isBetween = ({ time }: Mark): boolean => {
        const before = indexAtOrBefore(keys, time)
        return isChosen(keys[before]) && isChosen(keys[before + 1])
      }
      const others = marksOf(this.part, control).filter((mark) => !('tween' in mark))
      if (others.length > 0) this.add(control, others.filter(isBetween))
    }
    const rest = restOf(this.actor, assets.modelOf(this.actor))
    const controls = markedControlsOf(this.part).map((name) => controlOf(this.actor, name, assets))
    for (const chain of this.actor.rig.chains) {
      const switches = this.part.modes.flatMap((track) => (track.chain === chain.name ? track.switches : []))
      if (switches.length === 0) continue
      const nodes = rest.nodesBakedBy(chain)
      const own = controls.filter((each) => each.chain?.name === chain.name || nodes.includes(each.node ?? -1))
      for (const { time } of switches.filter(({ time }) => own.some(({ name }) => this.has(name, time)))) {
        const trunk = controls.filter((each) => !each.chain && each.node === null && this.jumpsAt(each.name, time))
        for (const { name } of [...own, ...trunk]) this.add(name, [{ time }])
      }
    }
    return this
  }

  private jumpsAt(control: string, time: number): boolean {
    return editableTracksOf(this.part).some(
      ({ keys, start = -1, ...track }) =>
        track.control === control &&
        itemAt(keys, time) &&
        (Math.abs(start - time) <= SAME_TIME || isLeadIn(keys, indexAtOrBefore(keys, time) - 1)),
    )
  }
}

/** For each actor that has any. A time with nothing at it is an error, and so is a set that comes to nothing. */
export function chosenIn(document: ProjectDocument, clip: Clip, set: KeySet, assets: Assets): ChosenMarks[] {
  const all = document.actors.map((actor) => new ChosenMarks(actor, partOf(clip, actor)))
  for (const { actor: actorName, control: given, times, from, to } of set) {
    if (times && (from ?? to) !== undefined) throw new Error('Name keys by "times", or by "from" and "to", not both.')
    const actor = actorOf(document, actorName)
    const chosen = all[document.actors.indexOf(actor)]
    const controls = given === undefined ? markedControlsOf(chosen.part) : [controlOf(actor, given, assets).name]
    const isInRange = ({ time }: Mark): boolean =>
      time >= (from ?? 0) - SAME_TIME && time <= (to ?? Infinity) + SAME_TIME
    for (const control of controls) {
      const marks = marksOf(chosen.part, control)
      chosen.add(control, times ? times.flatMap((time) => itemAt(marks, time) ?? []) : marks.filter(isInRange))
    }
    const missing = times?.find((time) => !controls.some((control) => chosen.has(control, time)))
    if (missing !== undefined) throw new Error(`${given ?? actor.name} has no key at ${missing} s.`)
  }
  const found = all.filter(({ marks }) => marks.length > 0)
  if (found.length === 0) throw new Error('There are no keys there.')
  return found
}
