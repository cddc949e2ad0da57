import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Slider, SliderDrag } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { shareOf, valueAlong } from '../../panels/sliders.ts'
import { BUTTON_SIZE } from './button-view.tsx'
import { useSurface } from './use-surface.ts'

/** This share of the track at each end gives the end's own value, which a finger could not otherwise hit. */
const END_SHARE = 0.06

export function SliderTrack({ slider }: { slider: Slider }): ReactNode {
  const drag = useRef<SliderDrag | null>(null)
  const [filled] = useState(() => signal(shareOf(slider)))
  const [ref, state] = useSurface<VanillaContainer>(`${slider.id}Track`, {
    kind: 'slider',
    slide: (share) => {
      drag.current ??= slider.begin()
      drag.current?.move(valueAlong(slider, (share - END_SHARE) / (1 - 2 * END_SHARE)))
    },
    finish: () => {
      drag.current?.finish()
      drag.current = null
    },
  })
  useEffect(() => () => drag.current?.finish(), [])
  useFrame(() => {
    // A matrix scaled to nothing cannot be inverted.
    filled.value = Math.max(shareOf(slider), 0.01)
  })
  return (
    <Container
      ref={ref}
      flexGrow={3}
      flexBasis={0}
      height={BUTTON_SIZE}
      paddingX={10}
      alignItems="center"
      borderRadius={7}
      backgroundColor={state === 'idle' ? PALETTE.raised : PALETTE.hovered}
    >
      <Container flexGrow={1} height={10} backgroundColor={PALETTE.backdrop}>
        <Container flexGrow={1} transformOriginX="left" transformScaleX={filled} backgroundColor={PALETTE.accent} />
      </Container>
    </Container>
  )
}
