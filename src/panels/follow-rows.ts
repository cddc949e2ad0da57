import type { Command } from '../commands/run.ts'
import { freeName } from '../document/names.ts'
import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { controlLabel, objectLabel } from './labels.ts'
import { ask } from './question.ts'
import { controlSlider } from './sliders.ts'

/** Any object as a control's target or goal, in every clip. `also` is run along with following, as one undo step. */
export function followRows(editor: Editor, ref: ControlRef, verb = 'Follow', also = (): Command[] => []): Row[] {
  const followed = editor.evaluatorOf(ref.actor).actor.follows.find(({ control }) => control === ref.control)?.object
  const follow = (object: { actor: string; joint?: string }, keepOffset = false): Command[] => [
    { do: 'follow', ...ref, object, keepOffset, time: editor.transport.time },
    ...also(),
  ]
  const askButton = (id: string, label: string, tip: string, keepOffset: boolean): Button =>
    button({
      id,
      label,
      tip,
      run: () =>
        ask(editor, `Touch the point, prop or joint to ${verb.toLowerCase()}.`, (object) =>
          editor.run(follow(object, keepOffset)),
        ),
    })
  const newPoint = button({
    id: 'newPoint',
    label: 'New point',
    tip: `Add a point where the target is now, and ${verb.toLowerCase()} it.`,
    run: () => {
      const control = editor.control(ref)
      const name = freeName(editor.state.document.actors, `${controlLabel(control)} point`)
      const add: Command = { do: 'addProp', name, shape: 'point', position: [...control.position.value] }
      if (editor.run([add, ...follow({ actor: name })])) editor.select({ actor: name, control: 'root' })
    },
  })
  const stop = button({
    id: 'stopFollowing',
    label: 'Stop following',
    tip: 'Go back to its own keys and takes.',
    run: () => editor.run([{ do: 'follow', ...ref, object: null }]),
  })
  const choices = [
    askButton('follow', `${verb}...`, 'Go to an object, and stay with it in every clip.', false),
    askButton('followFromHere', 'At an offset...', 'Go with an object in every clip, as far from it as now.', true),
    newPoint,
  ]
  return [
    { id: 'follow', items: choices },
    ...(followed
      ? [noteRow('followed', `Follows ${objectLabel(editor, followed)}.`), { id: 'stopFollowing', items: [stop] }]
      : []),
  ]
}

/** Giving the head something to look at also turns its look on, which would otherwise show nothing. */
export function lookRows(editor: Editor, actor: string): Row[] {
  const weight = { actor, control: 'lookWeight' }
  const turnOn = (): Command[] =>
    editor.control(weight).value.value[0] > 0 ? [] : [{ do: 'key', ...weight, time: editor.transport.time, value: 1 }]
  return [
    { id: 'lookWeight', label: 'Weight', items: [controlSlider(editor, weight, 'lookWeight', 'Look weight')] },
    ...followRows(editor, { actor, control: 'look' }, 'Look at', turnOn),
  ]
}
