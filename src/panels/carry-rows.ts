// Carrying is a pin on the prop's root, but it is the hand that one is working with.

import { SAME_TIME } from '../curves/keys.ts'
import { isEndless } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { carriesOf, handleProps, type PropCarry, propsToCarry } from '../editor/props.ts'
import type { ControlRef } from '../editor/session.ts'
import { controlName } from '../rig/controls.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { ask } from './question.ts'
import { controlSlider } from './sliders.ts'
import { secondsLabel, shortLabel } from './wording.ts'

export function carryRows(editor: Editor, hand: ControlRef): Row[] {
  const { chain } = editor.control(hand)
  const props = propsToCarry(editor, hand)
  if (!chain || props.length === 0)
    return [noteRow('carryNote', 'There is nothing to carry. Add a table and a box in Scene, or add a model.')]
  if (editor.transport.take)
    return [noteRow('carryNote', 'Finish the take first. Then go to when the hand is on the prop, and pick it up.')]
  const { last, next } = carriesOf(editor, hand)
  const isInHand = next !== undefined && next === last
  // They keep their places, so that a press that trembles into two does not meet another button.
  const buttons = [
    ...(chain.type === 'arm' ? [{ ...reachButton(editor, hand, props), isDisabled: isInHand }] : []),
    pickUpButton(editor, hand, props[0], isInHand || next?.prop === props[0] ? next : undefined),
    putDownButton(editor, hand, last),
  ]
  const curl = { actor: hand.actor, control: controlName('curl', chain) }
  return [
    ...buttons.map((each) => ({ id: each.id, items: [each] })),
    noteRow('carryNote', carryText(next ?? last)),
    ...(chain.fingers.length > 0
      ? [
          {
            id: 'grip',
            label: 'Finger curl',
            isLabelAbove: true,
            items: [controlSlider(editor, curl, 'grip', 'Finger curl')],
          },
        ]
      : []),
  ]
}

function carryText(carry?: PropCarry): string {
  if (!carry) return 'Bring the hand to a prop, and pick it up.'
  const { prop, pin } = carry
  const end = isEndless(pin) ? 'until it is put down' : `to ${secondsLabel(pin.to)}`
  return `${shortLabel(prop)} is in hand from ${secondsLabel(pin.from)} ${end}.`
}

function reachButton(editor: Editor, hand: ControlRef, props: readonly string[]): Button {
  const reachFor = (prop: string): void => handleProps(editor, ({ reach }) => reach(editor, hand, prop))
  const askWhich = (): void =>
    ask(editor, 'Touch the prop to reach for.', ({ actor }) => (props.includes(actor) ? reachFor(actor) : askWhich()))
  return button({
    id: 'reach',
    label: props.length > 1 ? 'Reach for...' : `Reach for ${shortLabel(props[0])}`,
    tip: 'Key the hand where it is, and on top of the prop a second later.',
    run: () => (props.length > 1 ? askWhich() : reachFor(props[0])),
  })
}

function pickUpButton(editor: Editor, hand: ControlRef, nearest: string, redone?: PropCarry): Button {
  return button({
    id: 'pickUp',
    label: redone ? 'Pick up here instead' : `Pick up ${shortLabel(nearest)}`,
    tip: 'Close the fingers on the nearest prop, and carry it from the playhead on.',
    run: () => handleProps(editor, ({ pickUp }) => pickUp(editor, hand, redone?.prop ?? nearest, redone?.pin)),
  })
}

function putDownButton(editor: Editor, hand: ControlRef, carry?: PropCarry): Button {
  const { state, transport } = editor
  return button({
    id: 'putDown',
    label: !carry || isEndless(carry.pin) ? 'Put down' : 'Put down here instead',
    tip: 'Open the fingers at the playhead. The prop settles on what is just under it, and stays there.',
    isDisabled: !carry || (state.transport === 'paused' && transport.time <= carry.pin.from + SAME_TIME),
    run: () => carry && handleProps(editor, ({ putDown }) => putDown(editor, hand, carry)),
  })
}
