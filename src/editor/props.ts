// What panels ask about props. The work on them is in `prop-handling.ts`, which is loaded when it is first needed.
import { vec3 } from 'gl-matrix'
import { SAME_TIME } from '../curves/keys.ts'
import type { Actor, Pin } from '../document/document.ts'
import { isCamera, isProp } from '../document/queries.ts'
import { endOf } from '../rig/rig.ts'
import type { Editor } from './editor.ts'
import type { ControlRef } from './session.ts'

export interface PropCarry {
  prop: string
  pin: Pin
}

export const isSolid = (actor: Actor): boolean => isProp(actor) && !isCamera(actor) && actor.prop?.shape !== 'point'

export const isCarry = ({ control, object }: Pin): boolean => control === 'root' && typeof object?.joint === 'number'

/** The nearest first. A box may be carried though it is ground, and other ground is scenery. */
export function propsToCarry(editor: Editor, hand: ControlRef): string[] {
  const { position } = editor.control(hand)
  const metresTo = (actor: string): number =>
    vec3.distance(position.value, editor.control({ actor, control: 'root' }).position.value)
  return editor.state.document.actors
    .filter((actor) => isSolid(actor) && (!actor.isGround || actor.prop?.shape === 'box'))
    .map(({ name }) => name)
    .sort((a, b) => metresTo(a) - metresTo(b))
}

/** What the hand last picked up by the playhead, and what it has in hand then or picks up next. They may be the same. */
export function carriesOf(editor: Editor, hand: ControlRef): { last?: PropCarry; next?: PropCarry } {
  const { chain } = editor.control(hand)
  const { time } = editor.transport
  const isInHand = ({ control, object }: Pin): boolean =>
    control === 'root' && chain !== null && object?.actor === hand.actor && object.joint === endOf(chain)
  const carries = editor.evaluators
    .flatMap(({ actor, part }) => part.pins.filter(isInHand).map((pin) => ({ prop: actor.name, pin })))
    .sort((a, b) => a.pin.from - b.pin.from)
  return {
    last: carries.findLast(({ pin }) => pin.from <= time + SAME_TIME),
    next: carries.find(({ pin }) => pin.to > time + SAME_TIME),
  }
}

/** Time stands still for the work, and what goes wrong in it is told. */
export function handleProps(editor: Editor, work: (handling: typeof import('./prop-handling.ts')) => void): void {
  editor.transport.stop()
  import('./prop-handling.ts').then(work).catch(({ message }: Error) => editor.tell('error', message))
}
