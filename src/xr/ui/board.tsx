import { useFrame } from '@react-three/fiber'
import { Container, type ContainerProperties, type VanillaContainer } from '@react-three/uikit'
import { vec3 } from 'gl-matrix'
import { createContext, type ReactNode, useRef, useState } from 'react'
import type { Group } from 'three'
import type { Vec3 } from '../../math/types.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { PanelPlace } from '../layout.ts'
import { RENDER_ORDER } from '../over-stage.tsx'
import { Label } from './label.tsx'
import { useSurface } from './use-surface.ts'

/** Every length on a panel is in millimetres. */
export const PANEL_STYLE = {
  pixelSize: 0.001,
  backgroundColor: PALETTE.panel,
  borderColor: PALETTE.line,
  borderWidth: 0.8,
  borderRadius: 12,
  depthTest: false,
  renderOrder: RENDER_ORDER.panel,
} as const

/** Says what the button under a pointer does, on the board that it belongs to. */
export const TipContext = createContext<(tip: string | null) => void>(() => {})

/** Keeps its children at a place in the room. */
export function Hung({ place, children }: { place: PanelPlace; children: ReactNode }): ReactNode {
  const group = useRef<Group>(null)
  useFrame(() => {
    group.current?.position.fromArray(place.position)
    group.current?.lookAt(...place.facing)
  })
  return <group ref={group}>{children}</group>
}

interface BoardProps extends Pick<ContainerProperties, 'anchorY' | 'children'> {
  id: string
  place: PanelPlace
  head: Readonly<Vec3>
  width: number
}

/** A panel that can be moved by the bar along its foot, where tips are shown too. */
export function Board({ id, place, head, width, anchorY, children }: BoardProps): ReactNode {
  const [tip, setTip] = useState<string | null>(null)
  const [backdrop] = useSurface<VanillaContainer>(`${id}Board`, { kind: 'backdrop' })
  const [grip, gripState] = useSurface<VanillaContainer>(`${id}Grip`, {
    kind: 'grip',
    positionInRoom: place.position,
    moved: () => vec3.copy(place.facing, head),
  })
  const barColour = gripState === 'idle' ? PALETTE.hovered : PALETTE.accent
  return (
    <Hung place={place}>
      <Container
        ref={backdrop}
        {...PANEL_STYLE}
        anchorY={anchorY}
        width={width}
        flexDirection="column"
        padding={8}
        paddingBottom={0}
      >
        <Container flexDirection="column" gap={6}>
          <TipContext value={setTip}>{children}</TipContext>
        </Container>
        <Container ref={grip} height={anchorY ? 38 : 24} alignItems="center" justifyContent="center">
          {tip ? (
            <Label text={tip} color={PALETTE.quietText} maxWidth={width - 16} />
          ) : (
            <Container width={70} height={5} borderRadius={2.5} backgroundColor={barColour} />
          )}
        </Container>
      </Container>
    </Hung>
  )
}
