import { addAfterEffect, addEffect, useFrame, useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import { FrameMeter } from './frame-meter.ts'

/** Times every frame for as long as it is mounted. */
export function useFrameMeter(): FrameMeter {
  const renderer = useThree(({ gl }) => gl)
  const invalidate = useThree((state) => state.invalidate)
  const [meter] = useState(() => new FrameMeter())

  useEffect(() => {
    const { render, xr, info } = renderer
    renderer.render = (scene, camera) => {
      const before = performance.now()
      render.call(renderer, scene, camera)
      meter.drew(performance.now() - before, info.render)
    }
    const stops = [
      addEffect(() => meter.begin(performance.now(), (xr.isPresenting && xr.getCamera().cameras.length) || 1)),
      addAfterEffect(() => meter.end(performance.now())),
    ]
    invalidate()
    return () => {
      renderer.render = render
      for (const stop of stops) stop()
    }
  }, [renderer, meter, invalidate])

  // The desktop draws only on demand, which would leave no rate to measure.
  useFrame(() => invalidate())
  return meter
}
