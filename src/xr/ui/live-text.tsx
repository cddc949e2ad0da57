import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Text } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import { TEXT_SIZE } from './label.tsx'

/** A number that changes on any frame, without React. */
export function LiveText({ read, size = TEXT_SIZE }: { read(): string; size?: number }): ReactNode {
  const [text] = useState(() => signal(read()))
  useFrame(() => {
    text.value = read()
  })
  return (
    <Text fontSize={size} fontWeight="medium" color={PALETTE.text} wordBreak="keep-all">
      {text}
    </Text>
  )
}
