import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import { button, type NumberField, type Panel, type PanelSource, type TextField } from '../../panels/items.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { SIDE_PANELS } from '../../panels/side-panels.ts'
import { usePanel } from '../../viewport/view.ts'
import type { Visit } from '../visit.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { Keypad } from './keypad.tsx'
import { Label } from './label.tsx'
import { RowsView } from './rows-view.tsx'

const WIDTH = 320
/** Ten keys, each wide enough for a fingertip. */
const KEYBOARD_WIDTH = 436

/** Every panel but the transport, one at a time. */
export function ToolsBoard({ visit }: { visit: Visit }): ReactNode {
  const tabs: Record<string, PanelSource> = {
    ...Object.fromEntries(SIDE_PANELS.map(({ name, source }) => [name, source])),
    Playback: playbackPanel,
    Project: projectPanel,
    View: () => viewPanel(visit),
  }
  const [tab, setTab] = useState('Control')
  const [field, setField] = useState<NumberField | TextField | null>(null)
  const { title, rows } = usePanel(tabs[tab])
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
      ) : (
        <>
          <Container gap={3} flexWrap="wrap">
            {Object.keys(tabs).map((label) => (
              <ButtonView
                key={label}
                button={{
                  id: `${label.toLowerCase()}Tab`,
                  label,
                  tip: '',
                  isOn: label === tab,
                  run: () => setTab(label),
                }}
                flexGrow={1}
                paddingX={2}
              />
            ))}
          </Container>
          {title !== tab && <Label text={title} maxWidth={WIDTH - 20} />}
          <RowsView key={tab} rows={rows} width={WIDTH - 20} type={setField} />
        </>
      )}
    </Board>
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
