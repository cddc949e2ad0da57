import type { Finishing } from '../editor/finishing.ts'
import type { Studio } from '../editor/studio.ts'
import { button, noteRow, type Row, type Slider } from './items.ts'
import { settingSlider } from './sliders.ts'
import { withTakeChoice } from './take-choice-rows.ts'

function toleranceSlider(finishing: Finishing, id: string): Slider {
  return settingSlider(
    {
      id,
      label: 'Tolerance',
      min: 0.5,
      max: 30,
      unit: 'mm',
      decimals: 1,
      step: 0.5,
      read: () => finishing.store.getState().toleranceMetres * 1000,
    },
    (millimetres) => finishing.setTolerance(millimetres / 1000),
  )
}

export function reduceRows(studio: Studio): Row[] {
  const { editor, finishing } = studio
  const tolerance = toleranceSlider(finishing, 'reduceTolerance')
  const reduce = button({
    id: 'turnIntoKeys',
    label: 'Turn into keys',
    tip: 'Put keys in the place of the samples. Clean up first: only undo brings the samples back.',
    icon: 'key',
    isDisabled: editor.transport.take !== null || finishing.store.getState().activity === 'reducing',
    run: () => finishing.reduce(),
  })
  return withTakeChoice(studio, 'reduce', () => [
    { id: 'reduceTolerance', label: 'Within', items: [tolerance] },
    noteRow('reduceCount', countLabel(finishing)),
    { id: 'turnIntoKeys', items: [reduce] },
  ])
}

function countLabel({ store, sampleCount }: Finishing): string {
  const { keyCount, activity } = store.getState()
  const samples = `${sampleCount} samples`
  if (activity === 'reducing') return `${samples}. Making keys...`
  if (keyCount !== null) return `${samples} become ${keyCount} keys${activity === 'counting' ? '...' : '.'}`
  return activity === 'counting' ? `${samples}. Counting keys...` : `${samples}. Move the slider to count the keys.`
}
