import { Container, Text } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import type { Layout } from '../layout.ts'
import { Hung, PANEL_STYLE } from './board.tsx'

/** Large, over the stage, so that it is seen while the eyes are on the character. */
export function CountIn({ layout, count }: { layout: Layout; count: number }): ReactNode {
  return (
    <Hung place={layout.panels.message}>
      <Container
        {...PANEL_STYLE}
        pixelSize={0.0014}
        anchorY="bottom"
        borderColor={PALETTE.record}
        width={80}
        height={80}
        alignItems="center"
        justifyContent="center"
      >
        <Text fontSize={60} fontWeight="medium" color={PALETTE.record}>
          {count}
        </Text>
      </Container>
    </Hung>
  )
}
