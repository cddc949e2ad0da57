// The dope sheet's buttons.

import { itemAt, SAME_TIME } from '../curves/keys.ts'
import { shownKeysOf } from '../document/marks.ts'
import type { ClipRange } from '../editor/clip-time.ts'
import { FRAMES_PER_SECOND, nearestFrame } from '../editor/clip-time.ts'
import { moveEdit, scaleEdit } from '../editor/key-trial.ts'
import type { Sheet } from '../editor/sheet.ts'
import type { Studio } from '../editor/studio.ts'
import { choiceButtons, rangeFields } from './fields.ts'
import { type Button, button, noteRow, type Row } from './items.ts'

export function sheetRows(studio: Studio): Row[] {
  const { sheet } = studio
  const [adding, ...dragModes] = dragButtons(sheet)
  const rows: Row[] = [
    { id: 'sheetView', items: [viewButton(sheet, 'sheet')] },
    { id: 'sheetPicks', label: 'Pick keys', items: [...pickButtons(sheet), adding] },
    { id: 'sheetModes', label: 'On a drag', items: dragModes },
    { id: 'sheetEdits', items: editButtons(sheet) },
  ]
  if (sheet.state.picked.length === 0)
    return [...rows, noteRow('sheetHint', 'Pick a key on the sheet, or drag a box round several.')]
  return [
    ...rows,
    { id: 'sheetTween', label: 'Tween', items: tweenButtons(sheet) },
    { id: 'sheetRange', label: 'Keys', items: rangeFields('Picked', sheet.range, (range) => retime(sheet, range)) },
  ]
}

export function viewButton({ store, state }: Sheet, view: 'sheet' | 'curves'): Button {
  return button({
    id: view === 'sheet' ? 'openSheet' : 'openCurves',
    label: view === 'sheet' ? 'Dope sheet' : 'Curve editor',
    tip:
      view === 'sheet'
        ? 'Show the keys of every control, with room to work.'
        : "Show the selected control's curves in place of the keys.",
    isOn: state.view === view,
    run: () => store.setState({ view: state.view === view ? null : view }),
  })
}

export function pickButtons(sheet: Sheet): Button[] {
  return [
    button({ id: 'pickAllKeys', label: 'All', tip: 'Pick every key.', shortcut: 'Mod+A', run: () => sheet.pickAll() }),
    button({
      id: 'pickNoKeys',
      label: 'None',
      tip: 'Let go of the picked keys.',
      isDisabled: sheet.state.picked.length === 0,
      run: () => sheet.pick([]),
    }),
  ]
}

export function dragButtons({ store, state }: Sheet): Button[] {
  const toggle = (id: string, flag: 'isAdding' | 'isScaling' | 'snaps', label: string, tip: string): Button =>
    button({ id, label, tip, isOn: state[flag], run: () => store.setState({ [flag]: !state[flag] }) })
  return [
    toggle('addKeys', 'isAdding', 'Add', 'Add to the picked keys instead of starting again.'),
    toggle('scaleKeys', 'isScaling', 'Scale', 'A drag stretches the picked keys from their far end.'),
    toggle('snapKeys', 'snaps', 'Snap', 'Dragged keys land on frames.'),
  ]
}

/** Each gives up its shortcut while it has nothing to act on, as the same keys have other uses. */
export function editButtons(sheet: Sheet): Button[] {
  const { picked: keys, copy } = sheet.state
  const isDisabled = keys.length === 0
  return [
    button({
      id: 'copyKeys',
      label: 'Copy',
      tip: 'Copy the picked keys, for this clip or another.',
      shortcut: isDisabled ? undefined : 'Mod+C',
      isDisabled,
      run: () => sheet.copy(),
    }),
    button({
      id: 'pasteKeys',
      label: 'Paste',
      tip: 'Paste the copied keys, from the playhead on.',
      shortcut: copy ? 'Mod+V' : undefined,
      isDisabled: !copy,
      run: () => sheet.paste(),
    }),
    button({
      id: 'deleteKeys',
      label: 'Delete',
      tip: 'Delete the picked keys.',
      shortcut: isDisabled ? undefined : 'Delete',
      isDisabled,
      run: () => sheet.apply({ commands: [{ do: 'deleteKeys', keys }] }),
    }),
    button({
      id: 'keysToFrames',
      label: 'To frames',
      tip: 'Move each picked key to its nearest frame.',
      isDisabled,
      run: () => sheet.apply({ commands: [{ do: 'snapKeys', keys, fps: FRAMES_PER_SECOND }], timeOf: nearestFrame }),
    }),
  ]
}

export function tweenButtons(sheet: Sheet, id = 'pickedTween'): Button[] {
  const { picked } = sheet.state
  const tweens = new Set(
    picked.flatMap(({ actor, control, times }) => {
      const keys = shownKeysOf(sheet.editor.evaluatorOf(actor).part, control)
      return times.flatMap((time) => itemAt(keys, time)?.tween ?? [])
    }),
  )
  return choiceButtons(
    id,
    {
      smooth: ['Smooth', 'Curve from each picked key to the next.'],
      linear: ['Linear', 'Go straight from each picked key to the next.'],
      step: ['Step', 'Hold each picked key until the next.'],
    },
    tweens.size === 1 ? [...tweens][0] : null,
    (tween) => sheet.apply({ commands: [{ do: 'setKeys', keys: picked, tween }] }),
  )
}

/** A new start moves the keys, and a new end scales them. */
function retime(sheet: Sheet, wanted: ClipRange): void {
  const { picked } = sheet.state
  const { from, to } = sheet.range
  if (wanted.from !== from) sheet.apply(moveEdit(picked, wanted.from - from))
  else if (to - from <= SAME_TIME) sheet.apply(moveEdit(picked, wanted.to - to))
  else if (wanted.to <= from) sheet.editor.tell('error', 'The keys must end later than they begin.')
  else sheet.apply(scaleEdit(picked, from, (wanted.to - from) / (to - from), false))
}
