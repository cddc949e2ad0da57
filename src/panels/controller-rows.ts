import { freeName } from '../document/names.ts'
import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import { jointHandleControl } from '../rig/controls.ts'
import { CONTROLLER_COLOURS, type Controller } from '../rig/rig.ts'
import { choiceButtons } from './fields.ts'
import { button, noteRow, type Row, type TextField } from './items.ts'
import { controlLabel } from './labels.ts'

/** The controller of the selected joint or control. */
export function controllerRows(editor: Editor): Row[] {
  const { selection } = editor.state
  const selected = selection && editor.control(selection)
  if (!selection || !selected?.channels.includes('position')) {
    return [noteRow('noController', 'Touch a joint or a target to give it a controller.')]
  }
  const { actor, pose } = editor.evaluatorOf(selection.actor)
  // In Rest mode a joint with IK on is selected as a plain one, and its controller is on its pull.
  const control =
    selected.controller || selected.node === null
      ? selected.name
      : jointHandleControl(selected.node, actor.rig, pose.skeleton).name
  const controller = actor.rig.controllers.find((each) => each.control === control)
  return controller
    ? settingRows(editor, actor.name, controller)
    : [
        noteRow(
          'controllerNote',
          'A controller is a handle that is always shown, with its own name, shape and colour.',
        ),
        addRow(editor, { actor: actor.name, control }),
      ]
}

function addRow(editor: Editor, ref: ControlRef): Row {
  const label = controlLabel(editor.control(ref))
  const add = button({
    id: 'addController',
    label: 'Add controller',
    tip: `Give ${label} a handle that is always shown, with its own name, shape and colour.`,
    icon: 'add',
    run: () => {
      const name = freeName(editor.evaluatorOf(ref.actor).actor.rig.controllers, `${label} control`)
      editor.run([{ do: 'addController', ...ref, name }])
    },
  })
  return { id: 'addController', items: [add] }
}

function settingRows(editor: Editor, actor: string, { name, shape, colour }: Controller): Row[] {
  const set = (changes: Partial<Controller>): boolean =>
    editor.run([{ do: 'setController', actor, controller: name, ...changes }])
  const field = (key: 'name' | 'colour', id: string, value: string): TextField => ({
    kind: 'text',
    id,
    label: `Controller ${key}`,
    value,
    set: (text) => set({ [key]: text.trim() }),
  })
  const shapes = choiceButtons(
    'controllerShape',
    {
      ring: ['Ring', 'Draw it as a ring.'],
      sphere: ['Sphere', 'Draw it as a sphere.'],
      cube: ['Cube', 'Draw it as a cube.'],
      diamond: ['Diamond', 'Draw it as a diamond.'],
    },
    shape,
    (chosen) => set({ shape: chosen }),
  )
  const colours = Object.entries(CONTROLLER_COLOURS).map(([label, each]) =>
    button({
      id: `controllerColour ${label}`,
      label,
      tip: `Draw it in ${each}.`,
      isOn: each === colour,
      run: () => set({ colour: each }),
    }),
  )
  const remove = button({
    id: 'removeController',
    label: 'Remove',
    tip: 'Remove this controller. Its keys stay.',
    run: () => editor.run([{ do: 'removeController', actor, name }]),
  })
  return [
    { id: 'controllerName', label: 'Name', items: [field('name', 'controllerName', name), remove] },
    { id: 'controllerShape', items: shapes },
    { id: 'controllerColours', items: colours },
    { id: 'controllerHex', label: 'Hex', items: [field('colour', 'controllerHex', colour)] },
  ]
}
