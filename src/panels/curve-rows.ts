// The curve editor's buttons and fields.

import { moveEdit } from '../editor/key-trial.ts'
import type { Studio } from '../editor/studio.ts'
import {
  type ControlCurves,
  type CurvePoint,
  chosenPointOf,
  curveChoicesOf,
  pointCommand,
  shownCurvesOf,
} from './control-curves.ts'
import { AXES, choiceButtons, numberField } from './fields.ts'
import { type Button, button, type NumberField, noteRow, type Row } from './items.ts'
import { tweenButtons, viewButton } from './sheet-rows.ts'
import { shortLabel } from './wording.ts'

const CHANNEL_WORDS = { position: 'Move', rotation: 'Turn', value: 'Value' }

export function keyCurveRows(studio: Studio): Row[] {
  const { sheet } = studio
  const curves = shownCurvesOf(studio)
  const open = viewButton(sheet, 'curves')
  if (!curves)
    return [
      { id: 'curveTrack', items: [open] },
      noteRow('curveHint', 'Select a control that has keys on a layer that is heard.'),
    ]
  const point = chosenPointOf(studio, curves)
  const rows: Row[] = [
    { id: 'curveTrack', items: [open, ...layerButtons(studio, curves)] },
    { id: 'curveAxes', label: 'Show', items: [...channelButtons(studio, curves), ...axisButtons(studio, curves)] },
  ]
  if (!point) return [...rows, noteRow('curveHint', 'Pick one key to type its value or shape its tangent.')]
  const [time, value, slope] = pointFields(studio, curves, point)
  return [
    ...rows,
    { id: 'curveKey', label: 'Key', items: [time, value] },
    { id: 'curveTween', label: 'Tween', items: tweenButtons(sheet, 'curveTween') },
    { id: 'curveTangent', label: 'Tangent', items: tangentButtons(studio, curves) },
    { id: 'curveSlope', label: 'Slope', items: [slope] },
  ]
}

export function channelButtons(studio: Studio, shown: ControlCurves): Button[] {
  const channels = new Set(curveChoicesOf(studio).map(({ channel }) => channel))
  return [...channels].sort().map((channel) =>
    button({
      id: `curve ${channel}`,
      label: CHANNEL_WORDS[channel],
      tip: `Show the curves of its ${channel}.`,
      isOn: channel === shown.channel,
      run: () => studio.sheet.store.setState({ curve: { channel, layerName: shown.layer.name } }),
    }),
  )
}

/** One that steps through the layers, if the channel has keys on several or the one shown is not the animator's own. */
function layerButtons(studio: Studio, { channel, layer }: ControlCurves): Button[] {
  const names = curveChoicesOf(studio).flatMap((each) => (each.channel === channel ? [each.layer.name] : []))
  const layerName = names[(names.indexOf(layer.name) + 1) % names.length]
  const next = button({
    id: 'curveLayer',
    label: `Layer: ${shortLabel(layer.name, 12)}`,
    tip: 'Show the keys on the next layer.',
    run: () => studio.sheet.store.setState({ curve: { channel, layerName } }),
  })
  return names.length > 1 || layer.role ? [next] : []
}

export function axisButtons({ sheet: { store, state } }: Studio, { channel }: ControlCurves): Button[] {
  return (channel === 'value' ? [] : AXES).map((label, axis) => {
    const isOn = !state.showsAllAxes && state.axis === axis
    const tip = isOn ? 'Show every axis again.' : `Show ${label} alone, as large as it fits.`
    return button({
      id: `curveAxis${label}`,
      label,
      tip,
      isOn,
      run: () => store.setState({ axis, showsAllAxes: isOn }),
    })
  })
}

export function tangentButtons(studio: Studio, curves: ControlCurves): Button[] {
  const point = chosenPointOf(studio, curves)
  const { slope, isFree } = point?.key ?? {}
  const kind = !slope ? 'auto' : !isFree && slope.every((rate) => rate === 0) ? 'flat' : 'free'
  return choiceButtons(
    'tangent',
    {
      auto: ['Auto', 'The slope follows the keys either side, and never overshoots.'],
      flat: ['Flat', 'Come to a stop at this key.'],
      free: ['Free', 'Keep the slope that its handles are given.'],
    },
    point ? kind : null,
    (tangent) => point && studio.sheet.apply({ commands: [pointCommand(curves, point, { tangent })] }),
  ).map((choice) => ({ ...choice, isDisabled: !point }))
}

function pointFields({ sheet }: Studio, curves: ControlCurves, point: CurvePoint): NumberField[] {
  const { unit, decimals, step } = curves.format
  const mark = curves.channel === 'value' ? '' : AXES[point.axis]
  return [
    numberField({
      id: 'curveKeyTime',
      label: 'Key time',
      mark: '',
      unit: 's',
      decimals: 2,
      step: 0.1,
      read: () => point.key.time,
      set: (time) => sheet.apply(moveEdit([{ ...curves.ref, times: [point.key.time] }], time - point.key.time)),
    }),
    numberField({
      id: 'curveKeyValue',
      label: 'Key value',
      ...{ mark, unit, decimals, step },
      read: () => point.value,
      set: (value) => sheet.apply({ commands: [pointCommand(curves, point, { value })] }),
    }),
    numberField({
      id: 'curveKeySlope',
      label: 'Key slope',
      ...{ mark, unit: `${unit}/s`, decimals, step: 10 * step },
      read: () => point.slope,
      set: (slope) => sheet.apply({ commands: [pointCommand(curves, point, { slope })] }),
    }),
  ]
}
