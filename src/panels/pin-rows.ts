import { SAME_TIME } from '../curves/keys.ts'
import type { Part, Pin } from '../document/document.ts'
import { endsOf, pinAt } from '../document/queries.ts'
import type { ClipRange } from '../editor/clip-time.ts'
import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import { rangeFields } from './fields.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { objectLabel } from './labels.ts'
import { ask } from './question.ts'
import { secondsLabel } from './wording.ts'

/** How long a new pin lasts where the clip ends sooner. */
const SHORTEST_NEW_PIN_SECONDS = 2

export function pinRows(editor: Editor, ref: ControlRef): Row[] {
  const { part } = editor.evaluatorOf(ref.actor)
  const { time } = editor.transport
  const pin = pinAt(part, ref.control, time)
  const earlier = pin ? undefined : lastPinBefore(part, ref.control, time)
  const hasEnded = !pin || pin.to <= time + SAME_TIME
  const hold = earlier && [endButton(editor, ref, earlier, 'holdUntilHere', 'Hold last pin until here')]
  return [
    ...(pin
      ? existingPinRows(editor, ref, pin)
      : [noteRow('pinNote', 'A pin holds it in place for a while, as the body moves.')]),
    ...(hasEnded ? [{ id: 'newPin', items: newPinButtons(editor, ref) }] : []),
    ...(hold ? [{ id: 'holdUntilHere', items: hold }] : []),
  ]
}

function lastPinBefore({ pins }: Part, control: string, time: number): Pin | undefined {
  return pins.findLast((pin) => pin.control === control && pin.from <= time + SAME_TIME)
}

/** From the playhead to the end of the clip, or to the control's next pin. */
function addPin(editor: Editor, ref: ControlRef, object?: { actor: string; joint?: string }): void {
  const { time, duration } = editor.transport
  const own = editor.evaluatorOf(ref.actor).part.pins.filter(({ control }) => control === ref.control)
  const next = own.find(({ from }) => from > time)?.from ?? Number.POSITIVE_INFINITY
  const to = Math.min(Math.max(duration, time + SHORTEST_NEW_PIN_SECONDS), next)
  editor.run([{ do: 'pin', ...ref, from: time, to, object }])
}

function newPinButtons(editor: Editor, ref: ControlRef): Button[] {
  return [
    button({
      id: 'pinHere',
      label: 'Pin here',
      tip: 'From the playhead, keep it where it is in the scene.',
      run: () => addPin(editor, ref),
    }),
    button({
      id: 'pinToObject',
      label: 'Pin to...',
      tip: 'From the playhead, let a prop or a joint carry it.',
      run: () => ask(editor, 'Touch the prop or joint to pin it to.', (object) => addPin(editor, ref, object)),
    }),
  ]
}

function existingPinRows(editor: Editor, ref: ControlRef, pin: Pin): Row[] {
  const setRange = (range: ClipRange): void => void editor.run([{ do: 'setPin', ...nameOf(ref, pin), ...range }])
  const remove = button({
    id: 'removePin',
    label: 'Remove pin',
    tip: 'Remove the pin at the playhead.',
    run: () => editor.run([{ do: 'unpin', ...nameOf(ref, pin) }]),
  })
  return [
    noteRow('pinned', pin.object ? `Pinned to ${objectLabel(editor, pin.object)}.` : 'Pinned in the scene.'),
    { id: 'pinRange', items: rangeFields('Pin', pin, setRange).slice(0, endsOf(pin).length) },
    { id: 'pinActions', items: [endButton(editor, ref, pin, 'letGo', 'Let go here'), remove] },
  ]
}

/** A pin is named by its middle, as its ends may be shared with its neighbours. */
const nameOf = (ref: ControlRef, { from, to }: Pin): ControlRef & { time: number } => ({
  ...ref,
  time: (from + to) / 2,
})

function endButton(editor: Editor, ref: ControlRef, pin: Pin, id: string, label: string): Button {
  return button({
    id,
    label,
    tip: 'End the pin at the playhead. A prop stays where it is left.',
    isDisabled: editor.state.transport === 'paused' && editor.transport.time <= pin.from + SAME_TIME,
    run: () => {
      const to = editor.transport.time
      const text = `Held from ${secondsLabel(pin.from)} to ${secondsLabel(to)}.`
      if (editor.run([{ do: 'setPin', ...nameOf(ref, pin), to }])) editor.tell('info', text)
    },
  })
}
