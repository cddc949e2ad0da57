import { MOST_SKINS_A_SIDE } from '../editor/onion-skins.ts'
import type { Studio } from '../editor/studio.ts'
import { choiceButtons, SECONDS } from './fields.ts'
import { button, noteRow, type Row } from './items.ts'
import { sliderRow } from './sliders.ts'

const WHOLE = { unit: '', decimals: 0, step: 1, min: 1 }
const MOST_SPACING = { frames: 15, keys: 4 }

/** Motion paths and onion skins. */
export function pathRows(studio: Studio): Row[] {
  return [...motionPathRows(studio), ...onionRows(studio)]
}

function motionPathRows({ editor, paths: { store } }: Studio): Row[] {
  const { isOn, keepsLoop } = store.getState()
  const { selection } = editor.state
  const show = button({
    id: 'showPath',
    label: 'Motion path',
    tip: 'Show where the selected control goes. Drag a key on the path, or the line itself to push a stretch of it.',
    isOn,
    run: () => store.setState({ isOn: !isOn }),
  })
  if (!isOn) return [{ id: 'path', items: [show] }]
  const keepLoop = button({
    id: 'pathKeepsLoop',
    label: 'Keep loop',
    tip: 'Where a path ends as it began, an edit near one end does the same at the other.',
    isOn: keepsLoop,
    run: () => store.setState({ keepsLoop: !keepsLoop }),
  })
  const switches = { id: 'path', items: [show, keepLoop] }
  if (!selection || !editor.control(selection).channels.includes('position'))
    return [switches, noteRow('noPath', 'Touch a hand, a foot or the hips to see its path.')]
  if (editor.transport.duration === 0) return [switches, noteRow('noPath', 'Record or key a move to see its path.')]
  return [
    switches,
    sliderRow(
      { id: 'pathRange', label: 'Range', ...SECONDS, min: 0.25, max: 5, read: () => store.getState().rangeSeconds },
      (rangeSeconds) => store.setState({ rangeSeconds }),
    ),
    sliderRow(
      {
        id: 'pathFalloff',
        label: 'Falloff',
        ...SECONDS,
        min: 0.05,
        max: 3,
        read: () => store.getState().falloffSeconds,
      },
      (falloffSeconds) => store.setState({ falloffSeconds }),
    ),
  ]
}

function onionRows({ onionSkins: { store } }: Studio): Row[] {
  const { isOn, unit } = store.getState()
  const show = button({
    id: 'showOnion',
    label: 'Onion skins',
    tip: 'Show the poses before the playhead in red, and those after it in green.',
    isOn,
    run: () => store.setState({ isOn: !isOn }),
  })
  if (!isOn) return [{ id: 'onion', items: [show] }]
  const units = choiceButtons(
    'onionUnit',
    {
      frames: ['Frames', 'Space the skins by frames.'],
      keys: ['Keys', "Put the skins on the selected control's keys, or with none, on those of every control."],
    },
    unit,
    (chosen) => store.setState({ unit: chosen }),
  )
  const readSpacing = (): number => store.getState().spacing[unit]
  return [
    { id: 'onion', items: [show, ...units] },
    sliderRow(
      { id: 'onionCount', label: 'Each side', ...WHOLE, max: MOST_SKINS_A_SIDE, read: () => store.getState().count },
      (count) => store.setState({ count: Math.round(count) }),
    ),
    sliderRow({ id: 'onionSpacing', label: 'Spacing', ...WHOLE, max: MOST_SPACING[unit], read: readSpacing }, (value) =>
      store.setState(({ spacing }) => ({ spacing: { ...spacing, [unit]: Math.round(value) } })),
    ),
  ]
}
