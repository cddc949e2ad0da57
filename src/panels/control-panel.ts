import { Euler, MathUtils, Quaternion } from 'three'
import { TWEENS } from '../curves/keys.ts'
import type { Editor } from '../editor/editor.ts'
import { tweenAtPlayhead } from '../editor/keying.ts'
import type { ControlRef } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { isFastenable, isWeight } from '../rig/controls.ts'
import { bendModeButton } from './bend-mode-button.ts'
import { carryRows } from './carry-rows.ts'
import { axisFields, METRES } from './fields.ts'
import { followRows, lookRows } from './follow-rows.ts'
import { type Button, button, noteRow, onPage, type Panel, type Row } from './items.ts'
import { chainLabel, controlLabel } from './labels.ts'
import { pinRows } from './pin-rows.ts'
import { controlSlider } from './sliders.ts'

const TWEEN_WORDS = {
  smooth: { label: 'Smooth', tip: 'Ease from this key to the next.' },
  linear: { label: 'Linear', tip: 'Go from this key to the next at one speed.' },
  step: { label: 'Step', tip: 'Hold this key until the next.' },
}

const FOLLOW_NOTE = noteRow('followNote', 'Tie it to a prop, a point or a joint, in every clip.')

/** The selected control: its values at the playhead, and its key there. */
export function controlPanel({ editor }: Studio): Panel {
  const { selection } = editor.state
  if (!selection) {
    const text = 'Touch a handle to see its values and its keys.'
    return {
      title: 'Control',
      rows: [noteRow('empty', text), ...moveRows(editor)],
    }
  }
  const control = editor.control(selection)
  const rowsOf = { position: positionRow, rotation: rotationRow, value: valueRow }
  const looks = control.role === 'head' || control.role === 'look'
  const limb = control.chain && { actor: selection.actor, chain: control.chain.name }
  return {
    title: control.role === 'root' && editor.evaluators.length > 1 ? selection.actor : controlLabel(control),
    rows: [
      ...onPage('Values', [
        ...control.channels.map((channel) => rowsOf[channel](editor, selection)),
        ...(limb ? [{ id: 'bend', label: 'Bend by', items: [bendModeButton(editor, limb, 'limbBendMode')] }] : []),
        ...keyRows(editor, selection),
      ]),
      ...onPage('Look', looks ? lookRows(editor, selection.actor) : []),
      ...onPage('Carry', control.role === 'target' ? carryRows(editor, selection) : []),
      ...onPage('Pin', isFastenable(control) ? pinRows(editor, selection) : []),
      ...onPage('Follow', isFastenable(control) && !looks ? [FOLLOW_NOTE, ...followRows(editor, selection)] : []),
    ],
  }
}

export function positionRow(editor: Editor, ref: ControlRef): Row {
  return axisFields(
    'Position',
    METRES,
    () => editor.control(ref).position.value,
    (position) => editor.place([{ ...ref, position }]),
  )
}

const euler = new Euler()
const quaternion = new Quaternion()
/** Heading comes first, so that a character can face any way without meeting a gimbal. */
const EULER_ORDER = 'YXZ'

function rotationRow(editor: Editor, ref: ControlRef): Row {
  return axisFields(
    'Turn',
    { unit: '°', decimals: 1, step: 5 },
    () => {
      euler.setFromQuaternion(quaternion.fromArray(editor.control(ref).rotation.value), EULER_ORDER)
      return [euler.x, euler.y, euler.z].map(MathUtils.radToDeg) as Vec3
    },
    (degrees) => {
      const [x, y, z] = degrees.map(MathUtils.degToRad)
      const rotation: Quat = quaternion.setFromEuler(euler.set(x, y, z, EULER_ORDER)).toArray()
      editor.place([{ ...ref, rotation }])
    },
  )
}

function valueRow(editor: Editor, ref: ControlRef): Row {
  const control = editor.control(ref)
  const label = isWeight(control) ? 'Weight' : chainLabel(control.role)
  return { id: 'value', label, items: [controlSlider(editor, ref, label.toLowerCase(), label)] }
}

/** A tween is chosen for the key at the playhead, if there is one, and for the keys to come. */
function keyRows(editor: Editor, ref: ControlRef): Row[] {
  const keyedTween = tweenAtPlayhead(editor, ref)
  const tweens = TWEENS.map((tween) =>
    button({
      id: `${tween}Tween`,
      ...TWEEN_WORDS[tween],
      isOn: tween === (keyedTween ?? editor.state.tween),
      run: () => {
        editor.session.setState({ tween })
        if (tweenAtPlayhead(editor, ref)) editor.run([{ do: 'setTween', ...ref, time: editor.transport.time, tween }])
      },
    }),
  )
  return [{ id: 'tween', label: 'Tween', items: tweens }, ...moveRows(editor, deleteKeyButton(editor))]
}

export function deleteKeyButton(editor: Editor): Button {
  const { selection } = editor.state
  return button({
    id: 'deleteKey',
    label: 'Delete key',
    tip: "Remove the selected control's key at the playhead.",
    icon: 'delete',
    shortcut: 'Delete',
    isDisabled: !selection || !tweenAtPlayhead(editor, selection),
    run: () => selection && editor.run([{ do: 'deleteKey', ...selection, time: editor.transport.time }]),
  })
}

/** `others` share the row of the button that puts moves back. */
function moveRows(editor: Editor, ...others: Button[]): Row[] {
  const moved = editor.evaluators.flatMap((evaluator) =>
    [...new Set(evaluator.part.unkeyed.map(({ control }) => control))].map((name) =>
      controlLabel(evaluator.control(name)),
    ),
  )
  if (moved.length === 0) return others.length > 0 ? [{ id: 'actions', items: others }] : []
  const revert = button({
    id: 'revertMoves',
    label: 'Put back',
    tip: 'Put back every control that was moved and not keyed.',
    icon: 'revert',
    run: () => editor.run([{ do: 'revertMoves' }]),
  })
  return [
    { id: 'actions', items: [...others, revert] },
    noteRow('unkeyed', `Not keyed: ${moved.join(', ')}.`, 'warning'),
  ]
}
