import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import { Steering } from '../editor/steering.ts'
import { clamp } from '../math/scalar.ts'
import { type ControlRole, isWeight } from '../rig/controls.ts'
import type { Row, Slider } from './items.ts'

type SliderFields = Omit<Slider, 'kind' | 'mark' | 'set' | 'begin'>

export const SHARE = { min: 0, max: 1, unit: '', decimals: 2, step: 0.05 } as const
const DEGREES = { unit: '°', decimals: 1, step: 5 } as const
const ANGLE = { ...DEGREES, min: -180, max: 180 } as const
const RANGES: Partial<Record<ControlRole, { min: number; max: number }>> = {
  roll: { min: -45, max: 90 },
  curl: { min: -20, max: 100 },
  spread: { min: -15, max: 30 },
}

/** For a setting. `write` is given the same undo group throughout one drag. */
export function settingSlider(fields: SliderFields, write: (value: number, undoGroup: object) => void): Slider {
  return {
    kind: 'slider',
    mark: '',
    ...fields,
    set: (value) => write(clamp(value, fields.min, fields.max), {}),
    begin: () => {
      const [undoGroup, start] = [{}, fields.read()]
      let last = start
      const move = (value: number): void => {
        if (value !== last) write(value, undoGroup)
        last = value
      }
      return { move, finish: () => {}, cancel: () => move(start) }
    },
  }
}

/** A setting on a row of its own. */
export function sliderRow(...setting: Parameters<typeof settingSlider>): Row {
  const slider = settingSlider(...setting)
  return { id: slider.id, label: slider.label, items: [slider] }
}

/** For a control that is one number. A drag is a grab, so it is previewed, keyed and recorded as a handle's is. */
export function controlSlider(editor: Editor, ref: ControlRef, id: string, label: string): Slider {
  const control = editor.control(ref)
  return {
    kind: 'slider',
    id,
    label,
    mark: '',
    ...(isWeight(control) ? SHARE : { ...ANGLE, ...RANGES[control.role] }),
    read: () => {
      // A frame may come between the control's removal and the panel's next description.
      const evaluator = editor.evaluators.find(({ actor }) => actor.name === ref.actor)
      return evaluator?.controls.has(ref.control) ? evaluator.control(ref.control).value.value[0] : 0
    },
    set: (value) => editor.place([{ ...ref, value: isWeight(control) ? clamp(value, 0, 1) : value }]),
    begin: () => {
      if (editor.state.mode === 'rest') editor.session.setState({ mode: 'pose', tool: 'select' })
      // The panels are about the selection, and must not change under the slider.
      const grab = editor.state.question ? null : editor.grabs.take(ref, ['value'])
      if (!grab) return null
      const steering = new Steering(editor, grab)
      return {
        move: (value) => {
          grab.shown.value.fill(value)
          steering.tow()
        },
        finish: () => editor.grabs.release(grab),
        cancel: () => editor.grabs.cancel(grab),
      }
    },
  }
}

/** The value at a share of the way along, as finely as it is shown. */
export function valueAlong({ min, max, decimals }: Slider, share: number): number {
  return Number((min + clamp(share, 0, 1) * (max - min)).toFixed(decimals))
}

export function shareOf({ min, max, read }: Slider): number {
  return clamp((read() - min) / (max - min), 0, 1)
}
