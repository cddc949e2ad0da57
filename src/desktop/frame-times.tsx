import { Html } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import { type ReactNode, useRef } from 'react'
import { useFrameMeter } from '../viewport/use-frame-meter.ts'

export function FrameTimes(): ReactNode {
  const meter = useFrameMeter()
  const box = useRef<HTMLDivElement>(null)
  useFrame(() => {
    const text = meter.lines.join('\n')
    if (box.current && box.current.textContent !== text) box.current.textContent = text
  })
  return (
    <Html zIndexRange={[0, 0]} calculatePosition={(_object, _camera, { width, height }) => [width, height]}>
      <div ref={box} className="frame-times" role="timer" aria-label="Frame times" />
    </Html>
  )
}
