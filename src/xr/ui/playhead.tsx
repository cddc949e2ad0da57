import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import { useSession, useView } from '../../viewport/view.ts'

/** A line over a picture of time, so that the picture need not be painted as time runs. It hides while `xOf` gives null. */
export function Playhead({ xOf }: { xOf(time: number): number | null }): ReactNode {
  const { transport } = useView().editor
  const isRecording = useSession((session) => session.transport === 'recording')
  const [{ x, opacity }] = useState(() => ({ x: signal(0), opacity: signal(1) }))
  useFrame(() => {
    const now = xOf(transport.time)
    x.value = now ?? 0
    opacity.value = now === null ? 0 : 1
  })
  return (
    <Container
      positionType="absolute"
      positionLeft={-1}
      width={2}
      height="100%"
      transformTranslateX={x}
      opacity={opacity}
      zIndex={4}
      backgroundColor={isRecording ? PALETTE.record : PALETTE.text}
    />
  )
}
