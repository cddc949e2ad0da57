import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { PALETTE } from '../../panels/palette.ts'
import { modeButtons } from '../../panels/tool-buttons.ts'
import { transportPanel } from '../../panels/transport-panel.ts'
import { usePanel, useView } from '../../viewport/view.ts'
import { comfort, towardWorkingHand } from '../comfort.ts'
import type { Layout } from '../layout.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'
import { LiveText } from './live-text.tsx'
import { MotionTrigger } from './motion-trigger.tsx'
import { ScrubBar } from './scrub-bar.tsx'

const TILE_WIDTH = 56
const WIDTH = 506

interface TransportBoardProps {
  layout: Layout
  areToolsOpen: boolean
  setAreToolsOpen(areOpen: boolean): void
}

export function TransportBoard({ layout, areToolsOpen, setAreToolsOpen }: TransportBoardProps): ReactNode {
  const view = useView()
  const { transport, state } = view.editor
  const { rows } = usePanel(transportPanel)
  const shared = view.sharingNote?.()
  const direction = useStore(comfort, towardWorkingHand)
  const more = {
    id: 'more',
    label: 'More',
    tip: 'All the other tools: posing, takes, keys, rigging, saving and the view.',
    isOn: areToolsOpen,
    run: () => setAreToolsOpen(!areToolsOpen),
  }
  const isResting = state.mode === 'rest'
  const [toPose, toRest] = modeButtons(view)
  const rest = {
    ...toRest,
    run: () => {
      toRest.run()
      setAreToolsOpen(true)
    },
  }
  return (
    <Board id="transport" place={layout.panels.transport} head={layout.head} width={WIDTH}>
      <Container flexDirection={direction} justifyContent="space-between">
        {rows.map(({ id, items }) => (
          <Container key={id} gap={3}>
            {items.map(
              (item) =>
                item.kind === 'button' && <ButtonView key={item.id} button={item} look="tile" width={TILE_WIDTH} />,
            )}
          </Container>
        ))}
      </Container>
      <Container flexDirection={direction} justifyContent="space-between" alignItems="center">
        {isResting ? (
          <Container flexGrow={1} paddingX={8}>
            <Label text="Rest mode: you are editing the rig" color={PALETTE.unkeyed} />
          </Container>
        ) : (
          <>
            <Container width={TILE_WIDTH} justifyContent="center">
              <LiveText size={14} read={() => `${transport.time.toFixed(transport.time < 100 ? 2 : 0)}s`} />
            </Container>
            <ScrubBar width={WIDTH - 3 * TILE_WIDTH - 37} />
          </>
        )}
        <Container flexDirection={direction} gap={3}>
          <ButtonView button={isResting ? toPose : rest} width={TILE_WIDTH} paddingX={0} />
          <ButtonView button={more} width={TILE_WIDTH} paddingX={0} />
        </Container>
      </Container>
      {!isResting && <MotionTrigger />}
      {shared && (
        <Container flexDirection="column" paddingX={8} paddingTop={3}>
          <Label text={shared.text} color={shared.tone ? PALETTE.unkeyed : PALETTE.quietText} />
        </Container>
      )}
    </Board>
  )
}
