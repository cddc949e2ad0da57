import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import { button, type NumberField, type Panel, type PanelSource, type TextField } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { cancelQuestionButton } from '../../panels/question.ts'
import { sidePanelsIn } from '../../panels/side-panels.ts'
import { usePanel, useSession, useView } from '../../viewport/view.ts'
import type { Visit } from '../visit.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { Keypad } from './keypad.tsx'
import { Label } from './label.tsx'
import { pagesWithin } from './paging.ts'
import { RowsView } from './rows-view.tsx'

const WIDTH = 320
/** Ten keys, each wide enough for a fingertip. */
const KEYBOARD_WIDTH = 436
/** What the tabs and the bar leave of a board that can be taken in without moving the head. */
const ROOM_FOR_ROWS = 330
const TITLE_HEIGHT = 21

/** Every panel but the transport, one at a time. */
export function ToolsBoard({ visit }: { visit: Visit }): ReactNode {
  const mode = useSession((session) => session.mode)
  const tabs: Record<string, PanelSource> = {
    ...Object.fromEntries(sidePanelsIn(mode).map(({ name, source }) => [name, source])),
    ...(mode === 'pose' && { Playback: playbackPanel }),
    Project: projectPanel,
    View: () => viewPanel(visit),
  }
  const [tabsByMode, setTabsByMode] = useState({ pose: 'Control', rest: 'Build' })
  const tab = tabsByMode[mode]
  const setTab = (name: string): void => setTabsByMode({ ...tabsByMode, [mode]: name })
  const [field, setField] = useState<NumberField | TextField | null>(null)
  const [pageNames, setPageNames] = useState<Record<string, string>>({})
  const { editor } = useView()
  const { question } = editor.state
  const panel = usePanel(tabs[tab])
  const hasTitle = panel.title !== tab
  const pages = pagesWithin(panel, tab, ROOM_FOR_ROWS - (hasTitle ? TITLE_HEIGHT : 0))
  const page = pages.find(({ name }) => name === pageNames[tab]) ?? pages[0]
  const { panels, head } = visit.layout
  return (
    <Board
      id="tools"
      place={panels.tools}
      head={head}
      width={field?.kind === 'text' ? KEYBOARD_WIDTH : WIDTH}
      anchorY="top"
    >
      {field ? (
        <Keypad field={field} close={() => setField(null)} />
      ) : question ? (
        <>
          <Label text={question.prompt} maxWidth={WIDTH - 20} />
          <ButtonView button={cancelQuestionButton(editor)} />
        </>
      ) : (
        <>
          <Tabs names={Object.keys(tabs)} chosen={tab} idOf={(name) => `${name.toLowerCase()}Tab`} choose={setTab} />
          <Container height={1} backgroundColor={PALETTE.accent} />
          {hasTitle && <Label text={panel.title} maxWidth={WIDTH - 20} />}
          {pages.length > 1 && (
            <Tabs
              names={pages.map(({ name }) => name)}
              chosen={page.name}
              idOf={(name) => `page ${name}`}
              choose={(name) => setPageNames({ ...pageNames, [tab]: name })}
            />
          )}
          <RowsView key={`${tab} ${page.name}`} rows={page.rows} width={WIDTH - 20} type={setField} />
        </>
      )}
    </Board>
  )
}

interface TabsProps {
  names: string[]
  chosen: string
  idOf(name: string): string
  choose(name: string): void
}

/** The chosen one is outlined rather than filled, so that tabs do not read as settings. */
function Tabs({ names, chosen, idOf, choose }: TabsProps): ReactNode {
  return (
    <Container gap={3} flexWrap="wrap">
      {names.map((label) => (
        <ButtonView
          key={label}
          button={{ id: idOf(label), label, tip: '', run: () => choose(label) }}
          flexGrow={1}
          paddingX={names.length > 5 ? 8 : 2}
          backgroundColor={PALETTE.floor}
          {...(label === chosen && { borderColor: PALETTE.accent, backgroundColor: PALETTE.hovered })}
        />
      ))}
    </Container>
  )
}

function viewPanel(visit: Visit): Panel {
  const text = 'Pinch clear of the handles to drag the stage. Use both hands to turn and scale it.'
  const sizes = [
    button({
      id: 'puppetSize',
      label: 'Puppet size',
      tip: 'Bring the stage and the panels before you.',
      run: () => visit.arrange('puppet'),
    }),
    button({
      id: 'lifeSize',
      label: 'Life size',
      tip: 'Stand the character on your own floor.',
      run: () => visit.arrange('lifeSize'),
    }),
  ]
  const leave = button({ id: 'leave', label: 'Leave VR', tip: 'Go back to the page.', run: () => visit.leave() })
  return {
    title: 'View',
    rows: [
      { id: 'sizes', items: sizes },
      { id: 'how', items: [{ kind: 'note', id: 'how', text }] },
      { id: 'leave', items: [leave] },
    ],
  }
}
