// Carrying is a pin on the prop's root, but it is the hand that one is working with.
import { SAME_TIME } from '../curves/keys.ts'
import { isEndless } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { type Carry, handleProps, lastCarryOf, propsToCarry } from '../editor/props.ts'
import type { ControlRef } from '../editor/session.ts'
import { controlName } from '../rig/controls.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { secondsLabel, shortLabel } from './labels.ts'
import { ask } from './question.ts'
import { controlSlider } from './sliders.ts'

export function carryRows(editor: Editor, hand: ControlRef): Row[] {
  const { chain } = editor.control(hand)
  const props = propsToCarry(editor, hand)
  const carry = lastCarryOf(editor, hand)
  if (!chain || (props.length === 0 && !carry))
    return [noteRow('carryNote', 'There is nothing to carry. Add a table and a box in Scene, or add a model.')]
  if (editor.transport.take)
    return [noteRow('carryNote', 'Finish the take first. Then go to when the hand is on the prop, and pick it up.')]
  // The three keep their places, so that a press that trembles into two does not meet another button.
  const isDisabled = props.length === 0 || (carry !== undefined && editor.transport.time <= carry.pin.to + SAME_TIME)
  const buttons = [
    ...takeButtons(editor, hand, props).map((each) => ({ ...each, isDisabled })),
    putDownButton(editor, hand, carry),
  ]
  const curl = { actor: hand.actor, control: controlName('curl', chain) }
  return [
    ...buttons.map((each) => ({ id: each.id, items: [each] })),
    noteRow('carryNote', carry ? carryText(carry) : 'Bring the hand to a prop, and pick it up.'),
    ...(chain.fingers.length > 0
      ? [{ id: 'grip', label: 'Fingers', items: [controlSlider(editor, curl, 'grip', 'Finger curl')] }]
      : []),
  ]
}

function carryText({ prop, pin }: Carry): string {
  const end = isEndless(pin) ? 'until it is put down' : `to ${secondsLabel(pin.to)}`
  return `${shortLabel(prop)} is in hand from ${secondsLabel(pin.from)} ${end}.`
}

function takeButtons(editor: Editor, hand: ControlRef, props: readonly string[]): Button[] {
  const [nearest = ''] = props
  const reachFor = (prop: string): void => handleProps(editor, ({ reach }) => reach(editor, hand, prop))
  const askWhich = (): void =>
    ask(editor, 'Touch the prop to reach for.', ({ actor }) => (props.includes(actor) ? reachFor(actor) : askWhich()))
  const reach = button({
    id: 'reach',
    label: props.length > 1 ? 'Reach for...' : `Reach for ${shortLabel(nearest)}`,
    tip: 'Key the hand where it is, and on top of the prop a second later.',
    run: () => (props.length > 1 ? askWhich() : reachFor(nearest)),
  })
  const pickUp = button({
    id: 'pickUp',
    label: `Pick up ${shortLabel(nearest)}`,
    tip: 'Close the fingers on the nearest prop, and carry it from the playhead on.',
    run: () => handleProps(editor, ({ pickUp }) => pickUp(editor, hand, nearest)),
  })
  return editor.control(hand).chain?.type === 'arm' ? [reach, pickUp] : [pickUp]
}

function putDownButton(editor: Editor, hand: ControlRef, carry?: Carry): Button {
  const isTooEarly =
    !carry || (editor.state.transport === 'paused' && editor.transport.time <= carry.pin.from + SAME_TIME)
  return button({
    id: 'putDown',
    label: !carry || isEndless(carry.pin) ? 'Put down' : 'Put down here instead',
    tip: 'Open the fingers at the playhead. The prop settles on what is just under it, and stays there.',
    isDisabled: isTooEarly,
    run: () => carry && handleProps(editor, ({ putDown }) => putDown(editor, hand, carry)),
  })
}
