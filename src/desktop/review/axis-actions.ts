import type { Studio } from '../../editor/studio.ts'
import { type Axis, desk } from '../desk.ts'
import type { Action } from '../items/button-view.tsx'

const AXIS_VIEWS: { axis: Axis; label: string; from: string; shortcut: string }[] = [
  { axis: 'front', label: 'Front', from: 'the front', shortcut: '1' },
  { axis: 'side', label: 'Side', from: 'the side', shortcut: '3' },
  { axis: 'top', label: 'Top', from: 'above', shortcut: '7' },
]

export function axisActions({ cameras }: Studio): Action[] {
  const shown = cameras.state.isLookingThrough ? null : desk.getState().axis
  return AXIS_VIEWS.map(({ axis, label, from, shortcut }) => ({
    id: `${axis}View`,
    label,
    tip: `Look from ${from}, with no perspective. Press again to go back.`,
    shortcut,
    isOn: axis === shown,
    run: () => {
      desk.setState({ axis: axis === shown ? null : axis })
      cameras.lookThrough(false)
    },
  }))
}
