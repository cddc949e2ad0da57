import type { AidsState } from '../editor/aids.ts'
import type { Studio } from '../editor/studio.ts'
import { clamp } from '../math/scalar.ts'
import { type Button, button, type NumberField, type Row } from './items.ts'

type Keys<Value> = { [Key in keyof AidsState]: AidsState[Key] extends Value ? Key : never }[keyof AidsState]

export function aidRows({ editor: { aids } }: Studio): Row[] {
  const { state, store } = aids
  const toggle = (key: Keys<boolean>, fields: Pick<Button, 'id' | 'label' | 'tip' | 'shortcut' | 'icon'>): Button =>
    button({ ...fields, isOn: state[key], run: () => store.setState({ [key]: !state[key] }) })
  /** It is shown in hundredths, unless it is in degrees. */
  const amount = (key: Keys<number>, label: string, unit: string, least: number, most: number): NumberField => {
    const scale = unit === '°' ? 1 : 100
    const set = (value: number): void => store.setState({ [key]: clamp(value, least, most) / scale })
    return {
      kind: 'number',
      id: key,
      label,
      mark: '',
      unit,
      decimals: +(unit === 'cm'),
      step: 1,
      read: () => aids.state[key] * scale,
      set,
    }
  }
  const axes = [...'XYZ'].map((label, axis) => {
    const isOn = state.axes.includes(axis)
    const others = state.axes.filter((other) => other !== axis)
    const tip = `Move only along ${label}, and turn only about it. With two axes, keep to their plane.`
    return button({
      id: `keepTo${label}`,
      label,
      tip,
      isOn,
      run: () => store.setState({ axes: isOn ? others : [...others, axis] }),
    })
  })
  const only = (channel: 'position' | 'rotation', label: string, tip: string): Button => {
    const isOn = state.only === channel
    return button({ id: `only${label}`, label, tip, isOn, run: () => store.setState({ only: isOn ? null : channel }) })
  }
  const count = aids.selected.length
  return [
    {
      id: 'selecting',
      items: [
        toggle('isAdding', {
          id: 'addToSelection',
          label: 'Add to selection',
          tip: 'Touch handles to add or drop them. Then switch this off, and drag one to move all.',
        }),
        button({
          id: 'selectNone',
          label: count > 1 ? `Clear ${count}` : 'Clear',
          tip: 'Select nothing.',
          isDisabled: count === 0,
          run: () => aids.selectAll([]),
        }),
      ],
    },
    {
      id: 'symmetry',
      items: [
        toggle('isSymmetric', {
          id: 'symmetry',
          label: 'Symmetry',
          icon: 'mirror',
          shortcut: 'Y',
          tip: 'The control on the other side mirrors the one that you hold.',
        }),
      ],
    },
    {
      id: 'precision',
      items: [
        toggle('isPrecise', {
          id: 'precise',
          label: 'Precision',
          tip: "A control makes only this share of your hand's motion.",
        }),
        amount('precision', 'Share of the motion', '%', 1, 100),
      ],
    },
    {
      id: 'snapping',
      items: [
        toggle('isSnapping', { id: 'snapControls', label: 'Snap', tip: 'Move on a grid, and turn in steps.' }),
        amount('gridMetres', 'Grid', 'cm', 0.1, 1000),
        amount('stepDegrees', 'Angle step', '°', 1, 90),
      ],
    },
    { id: 'keepTo', label: 'Keep to axes', items: axes },
    {
      id: 'only',
      label: 'Only',
      items: [
        only('position', 'Move', 'A hand moves a control without turning it.'),
        only('rotation', 'Turn', 'A hand turns a control without moving it.'),
      ],
    },
  ]
}
