import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Text } from '@react-three/uikit'
import { type ReactNode, useRef, useState } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import { TEXT_SIZE } from './label.tsx'

/** New text has its whole board laid out again, so all changes wait for one beat. No eye reads faster. */
const MILLISECONDS_A_BEAT = 125

/** A number that keeps changing, without React. */
export function LiveText({ read, size = TEXT_SIZE }: { read(): string; size?: number }): ReactNode {
  const [text] = useState(() => signal(read()))
  const lastBeat = useRef(0)
  useFrame((_state, _delta, frame?: XRFrame) => {
    const beat = Math.floor((frame?.predictedDisplayTime ?? performance.now()) / MILLISECONDS_A_BEAT)
    if (beat !== lastBeat.current) text.value = read()
    lastBeat.current = beat
  })
  return (
    <Text fontSize={size} fontWeight="medium" color={PALETTE.text} wordBreak="keep-all">
      {text}
    </Text>
  )
}
