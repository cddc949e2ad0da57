import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import { useStore } from 'zustand'
import { canRun, type Entry } from '../../panels/catalogue.ts'
import type { NumberField, TextField } from '../../panels/items.ts'
import { pageTip } from '../../panels/pages.ts'
import { PALETTE } from '../../panels/palette.ts'
import { cancelQuestionButton } from '../../panels/question.ts'
import { panelsIn, type SidePanel } from '../../panels/side-panels.ts'
import { usePanel, useSession, useView } from '../../viewport/view.ts'
import { comfort, towardWorkingHand } from '../comfort.ts'
import type { Visit } from '../visit.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { Finder } from './finder.tsx'
import { headsetPanels } from './headset-panels.ts'
import { Keypad } from './keypad.tsx'
import { Label } from './label.tsx'
import { pagesWithin } from './paging.ts'
import { RowsView } from './rows-view.tsx'
import { ToolsHome } from './tools-home.tsx'

/** Ten keys, each wide enough for a fingertip, or a panel's pages beside its rows. */
const WIDTH = 436
const INNER_WIDTH = WIDTH - 20
const PAGES_WIDTH = 92
const GAP = 10
/** What the header and the bar leave of a board that can be taken in without moving the head. */
const ROOM_FOR_ROWS = 350

/** Every panel but the transport: a grid of them all, or one at a time. */
export function ToolsBoard({ visit }: { visit: Visit }): ReactNode {
  const view = useView()
  const { editor, follow } = view
  const mode = useSession((session) => session.mode)
  const question = useSession((session) => session.question)
  const panels = panelsIn(mode, headsetPanels(visit, follow))
  const [names, setNames] = useState({ pose: editor.state.selection ? 'Control' : null, rest: 'Build' })
  const open = (name: string | null): void => setNames({ ...names, [mode]: name })
  const shown = panels.find(({ name }) => name === names[mode])
  const [field, setField] = useState<NumberField | TextField | null>(null)
  const [pageNames, setPageNames] = useState<Record<string, string>>({})
  const [isFinding, setIsFinding] = useState(false)
  /** Opens its page as well, so that the person learns where it is. */
  const choose = (entry: Entry): void => {
    const { panel, page, row } = entry
    if (!panel) return
    const pages = pagesWithin(panel.source(view), panel.name, ROOM_FOR_ROWS)
    const pageName = pages.find(({ rows }) => rows.some(({ id }) => id === row))?.name ?? page
    if (pageName) setPageNames({ ...pageNames, [panel.name]: pageName })
    open(panel.name)
    setField(entry.field?.kind === 'slider' ? { ...entry.field, kind: 'number' } : (entry.field ?? null))
    if (canRun(entry)) entry.button?.run()
  }
  const { layout } = visit
  return (
    <Board id="tools" place={layout.panels.tools} head={layout.head} width={WIDTH} anchorY="top">
      {field ? (
        <Keypad field={field} close={() => setField(null)} />
      ) : question ? (
        <>
          <Label text={question.prompt} maxWidth={INNER_WIDTH} />
          <ButtonView button={cancelQuestionButton(editor)} />
        </>
      ) : isFinding ? (
        <Finder panels={panels} choose={choose} close={() => setIsFinding(false)} />
      ) : shown ? (
        <OpenPanel
          key={shown.name}
          panel={shown}
          pageName={pageNames[shown.name]}
          turnTo={(name) => setPageNames({ ...pageNames, [shown.name]: name })}
          close={() => open(null)}
          type={setField}
        />
      ) : (
        <ToolsHome panels={panels} open={open} find={() => setIsFinding(true)} />
      )}
    </Board>
  )
}

interface OpenPanelProps {
  panel: SidePanel
  pageName?: string
  turnTo(name: string): void
  close(): void
  type(field: NumberField | TextField): void
}

function OpenPanel({ panel: { name, source }, pageName, turnTo, close, type }: OpenPanelProps): ReactNode {
  const direction = towardWorkingHand(useStore(comfort))
  const panel = usePanel(source)
  const pages = pagesWithin(panel, name, ROOM_FOR_ROWS)
  const page = pages.find(({ name }) => name === pageName) ?? pages[0]
  const hasPages = pages.length > 1
  const rowsWidth = hasPages ? INNER_WIDTH - PAGES_WIDTH - GAP : INNER_WIDTH
  return (
    <>
      <Container gap={GAP} alignItems="center">
        <ButtonView
          button={{ id: 'allTools', label: 'Tools', tip: 'Go back to all the tools.', icon: 'back', run: close }}
          width={PAGES_WIDTH}
        />
        <Label text={panel.title} maxWidth={INNER_WIDTH - PAGES_WIDTH - GAP} />
      </Container>
      <Container height={1} marginY={2} backgroundColor={PALETTE.hovered} />
      <Container flexDirection={direction} gap={GAP} alignItems="flex-start">
        {hasPages && (
          <Container width={PAGES_WIDTH} flexDirection="column" flexShrink={0}>
            {pages.map(({ name }) => (
              // The chosen one is outlined rather than filled, so that pages do not read as settings.
              <ButtonView
                key={name}
                button={{ id: `page ${name}`, label: name, tip: pageTip(name), run: () => turnTo(name) }}
                justifyContent="flex-start"
                backgroundColor={PALETTE.floor}
                {...(name === page.name && { borderColor: PALETTE.accent, backgroundColor: PALETTE.hovered })}
              />
            ))}
          </Container>
        )}
        <Container width={rowsWidth} flexDirection="column" gap={6}>
          <RowsView key={page.name} rows={page.rows} width={rowsWidth} type={type} />
        </Container>
      </Container>
    </>
  )
}
