import { OrbitControls } from '@react-three/drei'
import type { ReactNode } from 'react'
import { Floor } from '../viewport/floor.tsx'

export function MouseControls(): ReactNode {
  return (
    <>
      <OrbitControls target={[0, 0.9, 0]} />
      <Floor radius={6} cell={0.5} groundOpacity={1} />
    </>
  )
}
