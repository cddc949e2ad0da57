import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { useFrameMeter } from '../../viewport/use-frame-meter.ts'
import type { Layout } from '../layout.ts'
import { Hung, PANEL_STYLE } from './board.tsx'
import { LiveText } from './live-text.tsx'

/** It hangs under the message, so that it is seen while the eyes are on the character. */
export function FrameTimes({ layout }: { layout: Layout }): ReactNode {
  const meter = useFrameMeter()
  return (
    <Hung place={layout.panels.message}>
      <Container {...PANEL_STYLE} pixelSize={0.0012} anchorY="top" flexDirection="column" paddingX={12} paddingY={6}>
        <LiveText read={() => meter.lines[0]} />
        <LiveText read={() => meter.lines.slice(1).join('; ')} />
      </Container>
    </Hung>
  )
}
