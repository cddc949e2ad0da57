// What the Clean-up and Reduce pages act on.

import type { Studio } from '../editor/studio.ts'
import { button, noteRow, type Row } from './items.ts'
import { controlLabel } from './labels.ts'
import { shortLabel } from './wording.ts'

/** The choice, and under it `rows` if there is anything for them to act on. Ids begin with `page`. */
export function withTakeChoice({ editor, finishing }: Studio, page: string, rows: () => Row[]): Row[] {
  const { takes, take } = finishing
  if (take === undefined) return [noteRow(`${page}NoTakes`, 'This clip has no takes. Record one first.')]
  const { isAllTakes, isSelectionOnly } = finishing.store.getState()
  const { selection } = editor.state
  const place = takes.indexOf(take)
  const one = button({
    id: `${page}Take`,
    label: shortLabel(take, 14),
    detail: takes.length > 1 ? `${place + 1}/${takes.length}` : undefined,
    tip: 'Act on this take. Press again for the one before it.',
    isOn: !isAllTakes,
    run: () => finishing.choose({ take: isAllTakes ? take : takes.at(place - 1), isAllTakes: false }),
  })
  const all = button({
    id: `${page}AllTakes`,
    label: 'All takes',
    tip: 'Act on every take that is heard.',
    isOn: isAllTakes,
    run: () => finishing.choose({ isAllTakes: true }),
  })
  const selected = button({
    id: `${page}Selected`,
    label: selection ? `${shortLabel(controlLabel(editor.control(selection)), 12)} only` : 'One control',
    tip: 'Act on the selected control alone.',
    isOn: isSelectionOnly && selection !== null,
    isDisabled: selection === null,
    run: () => finishing.choose({ isSelectionOnly: !isSelectionOnly }),
  })
  return [
    { id: `${page}Choice`, items: [one, all, selected] },
    ...(finishing.hasSilent
      ? [noteRow(`${page}Silent`, 'This take is muted or masked, so a change may not show.')]
      : []),
    ...(finishing.spans.length > 0 ? rows() : [noteRow(`${page}Nothing`, 'Nothing is recorded for this choice.')]),
  ]
}
