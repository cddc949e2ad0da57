import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { transportPanel } from '../../panels/transport-panel.ts'
import { usePanel, useView } from '../../viewport/view.ts'
import type { Layout } from '../layout.ts'
import { Board } from './board.tsx'
import { ButtonView } from './button-view.tsx'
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
  const { transport } = useView().editor
  const { rows } = usePanel(transportPanel)
  const more = {
    id: 'more',
    label: 'More',
    tip: 'Values, tweens, clips, playback, saving and the view.',
    isOn: areToolsOpen,
    run: () => setAreToolsOpen(!areToolsOpen),
  }
  return (
    <Board id="transport" place={layout.panels.transport} head={layout.head} width={WIDTH}>
      <Container justifyContent="space-between">
        {rows.map(({ id, items }) => (
          <Container key={id} gap={3}>
            {items.map(
              (item) =>
                item.kind === 'button' && <ButtonView key={item.id} button={item} look="tile" width={TILE_WIDTH} />,
            )}
          </Container>
        ))}
      </Container>
      <Container justifyContent="space-between" alignItems="center">
        <Container width={TILE_WIDTH} justifyContent="center">
          <LiveText size={14} read={() => `${transport.time.toFixed(transport.time < 100 ? 2 : 0)}s`} />
        </Container>
        <ScrubBar width={WIDTH - 2 * TILE_WIDTH - 34} />
        <ButtonView button={more} width={TILE_WIDTH} paddingX={0} />
      </Container>
      <MotionTrigger />
    </Board>
  )
}
