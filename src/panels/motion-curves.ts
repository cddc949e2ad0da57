// The six curves of a motion layer, and their keys.

import { TWEENS } from '../curves/keys.ts'
import { CURVES, type Curve, keysOf, playedKeys } from '../document/motion-layer.ts'
import type { Motion } from '../editor/motion.ts'
import { addKey, changeKey, deleteKey } from '../editor/motion-keys.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, type CurveGraph, type NumberField, type Row } from './items.ts'
import { counted } from './wording.ts'

/** `least` is the smallest reach of a graph either side of zero, and like `step`, is in the unit shown. */
const PARTS = {
  translation: { word: 'Move', letter: 'T', unit: 'cm', perStored: 100, least: 5, step: 0.5 },
  rotation: { word: 'Turn', letter: 'R', unit: '°', perStored: 1, least: 10, step: 1 },
}
const TIPS = {
  translation: { x: "Move to the character's left.", y: 'Move up.', z: 'Move forward.' },
  rotation: { x: 'Tip forward.', y: "Turn to the character's left.", z: "Tilt to the character's right." },
}
/** Room beyond the last and the highest key, to drag them into. */
const MARGIN = 1.25

const nameOf = ({ part, axis }: Curve): string => `${PARTS[part].word} ${axis.toUpperCase()}`

export function curveRows({ motion }: Studio): Row[] {
  const { keyIndex, state } = motion
  const keys = keysOf(motion.layer, state.curve)
  const add = button({
    id: 'addLayerKey',
    label: 'Add key',
    tip: 'Add a key after the chosen one.',
    run: () => addKey(motion),
  })
  const remove = button({
    id: 'deleteLayerKey',
    label: 'Remove key',
    tip: 'Delete the chosen key.',
    isDisabled: keyIndex < 0,
    run: () => deleteKey(motion),
  })
  const hold = button({
    id: 'holdLayerKey',
    label: 'Hold pose',
    tip: 'Stop the preview at the chosen key.',
    isOn: state.preview === 'key',
    run: () => motion.store.setState({ preview: state.preview === 'key' ? 'loop' : 'key' }),
  })
  return [
    { id: 'curves', items: CURVES.map((curve) => curveButton(motion, curve)) },
    { id: 'graph', items: [graphOf(motion)] },
    { id: 'keys', items: [add, remove, hold] },
    ...(keys.length > 0 ? keyRows(motion) : []),
  ]
}

function curveButton({ store, state, layer }: Motion, curve: Curve): Button {
  const { part, axis } = curve
  const label = PARTS[part].letter + axis.toUpperCase()
  const { length } = keysOf(layer, curve)
  return button({
    id: `curve${label}`,
    label: length > 0 ? `${label}*` : label,
    tip: `${nameOf(curve)}: ${counted(length, 'key')}. ${TIPS[part][axis]}`,
    isOn: curve === state.curve,
    run: () => store.setState({ curve, keyIndex: 0 }),
  })
}

function graphOf(motion: Motion): CurveGraph {
  const { layer, state } = motion
  const { unit, perStored, least } = PARTS[state.curve.part]
  const keys = playedKeys(keysOf(layer, state.curve).map((key) => ({ ...key, value: key.value * perStored })))
  return {
    kind: 'curve',
    id: 'layerCurve',
    label: nameOf(state.curve),
    unit,
    keys,
    chosen: motion.keyIndex,
    // All six share a time axis, so that they can be compared.
    seconds: MARGIN * Math.max(0.4, ...CURVES.map((curve) => keysOf(layer, curve).at(-1)?.time ?? 0)),
    reach: MARGIN * keys.reduce((most, { value }) => Math.max(most, Math.abs(value[0])), least),
    choose: (keyIndex) => motion.store.setState({ keyIndex }),
    drag: (time, value, undoGroup) => changeKey(motion, { time, value: value / perStored }, undoGroup),
  }
}

function keyRows(motion: Motion): Row[] {
  const { keyIndex, state } = motion
  const keys = keysOf(motion.layer, state.curve)
  const key = keys[keyIndex]
  const { unit, perStored, step } = PARTS[state.curve.part]
  const jump = (id: string, label: string, by: number): Button =>
    button({
      id,
      label,
      tip: `Choose the key ${by < 0 ? 'before' : 'after'} this one.`,
      isDisabled: !keys[keyIndex + by],
      run: () => motion.store.setState({ keyIndex: keyIndex + by }),
    })
  const fields: NumberField[] = [
    {
      kind: 'number',
      id: 'layerKeyTime',
      label: 'Layer key time',
      mark: '',
      unit: 's',
      decimals: 3,
      step: 0.01,
      read: () => key.time,
      set: (time) => changeKey(motion, { time }),
    },
    {
      kind: 'number',
      id: 'layerKeyValue',
      label: 'Layer key value',
      mark: '',
      unit,
      decimals: 1,
      step,
      read: () => key.value * perStored,
      set: (value) => changeKey(motion, { value: value / perStored }),
    },
  ]
  const tweens = TWEENS.map((tween) =>
    button({
      id: `layerTween ${tween}`,
      label: tween[0].toUpperCase() + tween.slice(1),
      tip: 'How the curve goes from this key to the next.',
      isOn: tween === (key.tween ?? 'smooth'),
      run: () => changeKey(motion, { tween }),
    }),
  )
  return [
    { id: 'layerKey', items: [jump('previousLayerKey', '<', -1), ...fields, jump('nextLayerKey', '>', 1)] },
    { id: 'tween', items: tweens },
  ]
}
