import type { Editor } from '../editor/editor.ts'
import { FINGER_PRESETS, type FingerPreset, presetValuesOf } from '../rig/finger-presets.ts'
import type { Chain } from '../rig/rig.ts'
import { button, type Row } from './items.ts'
import { chainLabel } from './labels.ts'

const IN_A_ROW = 3

/** Buttons that give these arms' fingers a shape. Their ids are "`id` `preset`". */
export function fingerPresetRows(editor: Editor, id: string, actor: string, arms: readonly Chain[]): Row[] {
  const shape = (preset: FingerPreset): void => {
    if (editor.state.transport === 'playing') editor.transport.stop()
    editor.place(arms.flatMap((arm) => presetValuesOf(arm, preset).map((value) => ({ actor, ...value }))))
  }
  const buttons = FINGER_PRESETS.map((preset) =>
    button({
      id: `${id} ${preset}`,
      label: chainLabel(preset),
      tip: `Give ${arms.length > 1 ? 'both hands' : 'the hand'} this shape at the playhead.`,
      run: () => shape(preset),
    }),
  )
  return [buttons.slice(0, IN_A_ROW), buttons.slice(IN_A_ROW)].map((items, row) => ({ id: `${id}${row}`, items }))
}
