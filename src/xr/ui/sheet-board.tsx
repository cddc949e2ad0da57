import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import type { Studio } from '../../editor/studio.ts'
import { shownCurvesOf } from '../../panels/control-curves.ts'
import { axisButtons, channelButtons, tangentButtons } from '../../panels/curve-rows.ts'
import type { Button } from '../../panels/items.ts'
import { keyJumpButton } from '../../panels/playback-panel.ts'
import { dragButtons, editButtons, pickButtons, viewButton } from '../../panels/sheet-rows.ts'
import { rowsWorthShowing } from '../../panels/timeline.ts'
import { type TimeWindowControls, useTimeWindow } from '../../viewport/use-time-window.ts'
import { useTimelineRows } from '../../viewport/use-timeline-rows.ts'
import { usePanel } from '../../viewport/view.ts'
import type { Layout } from '../layout.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { SHEET_ROWS, SheetView } from './sheet-view.tsx'

const WIDTH = 560
/** Of what is in view. The rest stays in sight, to show where the page came from. */
const PAGE_SHARE = 0.75

type Action = Omit<Button, 'kind'>

/** The dope sheet or the curve editor, with the buttons that are needed while working on it. */
export function SheetBoard({ layout }: { layout: Layout }): ReactNode {
  const studio = usePanel((whole) => whole)
  const { editor, sheet } = studio
  const shown = useTimeWindow()
  const rows = rowsWorthShowing(editor, useTimelineRows())
  const [wantedPage, setPage] = useState(0)
  const pages = Math.max(Math.ceil(rows.length / SHEET_ROWS), 1)
  const page = wantedPage % pages
  const views = (['sheet', 'curves'] as const).map((view) => ({
    ...viewButton(sheet, view),
    label: view === 'sheet' ? 'Sheet' : 'Curves',
    run: () => sheet.store.setState({ view }),
  }))
  const moreRows = {
    id: 'rows',
    label: `Rows ${page + 1}/${pages}`,
    tip: 'Show the next controls.',
    run: () => setPage(page + 1),
  }
  const close = {
    id: 'close',
    label: 'Close',
    tip: 'Put this board away.',
    run: () => sheet.store.setState({ view: null }),
  }
  const focus = (): number =>
    sheet.state.picked.length > 0 ? (sheet.range.from + sheet.range.to) / 2 : editor.transport.time
  return (
    <Board id="sheet" place={layout.panels.sheet} head={layout.head} width={WIDTH}>
      <Toolbar groups={[views, windowActions(shown, focus), [...(pages > 1 ? [moreRows] : []), close]]} />
      <SheetView width={WIDTH - 18} shown={shown} rows={rows.slice(page * SHEET_ROWS, (page + 1) * SHEET_ROWS)} />
      <Toolbar groups={[[keyJumpButton(editor, -1), keyJumpButton(editor, 1)], ...workButtons(studio)]} />
    </Board>
  )
}

function workButtons(studio: Studio): Action[][] {
  const { sheet } = studio
  if (sheet.state.view === 'sheet') return [[pickButtons(sheet)[0], ...dragButtons(sheet)], editButtons(sheet)]
  const curves = shownCurvesOf(studio)
  return curves ? [channelButtons(studio, curves), axisButtons(studio, curves), tangentButtons(studio, curves)] : []
}

/** The Keys panel has some of the same buttons, so these have ids of their own. */
function Toolbar({ groups }: { groups: Action[][] }): ReactNode {
  return (
    <Container justifyContent="space-between">
      {groups
        .filter((group) => group.length > 0)
        .map((group) => (
          <Container key={group[0].id} gap={3}>
            {group.map((action) => (
              <ButtonView
                key={action.id}
                button={{ ...action, id: `sheet ${action.id}` }}
                look={action.icon ? 'icon' : 'line'}
              />
            ))}
          </Container>
        ))}
    </Container>
  )
}

function windowActions(shown: TimeWindowControls, focus: () => number): Action[] {
  const { start, seconds, wholeSeconds, zoom, panTo, fit, isFitted } = shown
  const isWhole = seconds >= wholeSeconds
  const turn = (pages: number) => (): void => panTo(start + pages * PAGE_SHARE * seconds)
  return [
    { id: 'earlier', label: 'Earlier', tip: 'Turn back a page.', isDisabled: start <= 0, run: turn(-1) },
    {
      id: 'zoomIn',
      label: 'Zoom in',
      tip: 'Show less time, about the picked keys or the playhead.',
      run: () => zoom(2, focus()),
    },
    { id: 'zoomOut', label: 'Zoom out', tip: 'Show more time.', isDisabled: isWhole, run: () => zoom(0.5, focus()) },
    { id: 'fit', label: 'Fit', tip: 'Fill the sheet with the clip.', isDisabled: isFitted, run: fit },
    { id: 'later', label: 'Later', tip: 'Turn on a page.', isDisabled: start >= wholeSeconds - seconds, run: turn(1) },
  ]
}
