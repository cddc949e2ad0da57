import { useThree } from '@react-three/fiber'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import type { ViewCamera } from '../../viewport/view-camera.ts'
import { desk } from '../desk.ts'
import type { Orbit } from '../mouse/orbit-camera.tsx'
import { AxisView } from './axis-view.tsx'
import { SplitView } from './split-view.tsx'
import { ThroughCamera } from './through-camera.tsx'

/** The ways of looking other than the plain orbit. */
export function ReviewViews({ camera }: { camera: ViewCamera }): ReactNode {
  const { cameras, comparison } = useView()
  const orbit = useThree(({ controls }) => controls as Orbit | null)
  const axis = useStore(desk, (state) => state.axis)
  const isLookingThrough = useStore(cameras.store, (state) => state.isLookingThrough)
  const isComparing = useStore(comparison.store, ({ pair }) => pair !== null)
  return (
    <>
      {orbit && isLookingThrough && <ThroughCamera camera={camera} orbit={orbit} isLocked={isComparing} />}
      {orbit && !isLookingThrough && axis && <AxisView camera={camera} orbit={orbit} axis={axis} />}
      {isComparing && <SplitView />}
    </>
  )
}
