import { invalidate, useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { leadStature } from '../editor/actor-size.ts'
import { Floor, stageFloorOf } from '../viewport/floor.tsx'
import { useSession, useView } from '../viewport/view.ts'
import { ViewCamera } from '../viewport/view-camera.ts'
import { desk } from './desk.ts'
import { useFetched } from './hooks.ts'
import { Gizmo } from './mouse/gizmo.ts'
import { MousePointer } from './mouse/mouse-pointer.ts'
import { OrbitCamera } from './mouse/orbit-camera.tsx'
import { hidePins, placePins } from './mouse/pins.ts'
import { ReviewInCanvas } from './review/lazy-review.tsx'

/** What surrounds the scene and moves it outside a headset. The backdrop is the page's own, behind the canvas. */
export function MouseControls(): ReactNode {
  const { stage, follow } = useView()
  const camera = useThree((state) => state.camera)
  const { extent } = useSession(leadStature)
  useLayoutEffect(() => stage.place([0, 0, 0], 0, 1), [stage])

  // As a session ends, the camera is still the headset's for a moment.
  if (!(camera instanceof ViewCamera)) return null
  return (
    <>
      <OrbitCamera camera={camera} />
      <Pointing camera={camera} />
      <ReviewInCanvas camera={camera} />
      <LazyFrameTimes />
      <Floor {...stageFloorOf(extent)} centre={follow.centre} />
    </>
  )
}

function LazyFrameTimes(): ReactNode {
  const { store } = useView().frameTimes
  const { isShown } = useStore(store)
  const code = useFetched(
    () => import('./frame-times.tsx'),
    isShown,
    'The frame times',
    () => store.setState({ isShown: false }),
  )
  return code && <code.FrameTimes />
}

function Pointing({ camera }: { camera: ViewCamera }): ReactNode {
  const view = useView()
  const canvas = useThree(({ gl }) => gl.domElement)
  const gizmo = useMemo(() => new Gizmo(view, camera), [view, camera])

  useEffect(() => {
    const pointer = new MousePointer(view, canvas, camera, gizmo)
    return () => {
      pointer.dispose()
      gizmo.dispose()
      hidePins()
    }
  }, [view, canvas, camera, gizmo])

  useEffect(() => desk.subscribe(() => invalidate()), [])

  useFrame(({ size }) => {
    gizmo.follow(size.height)
    placePins(camera, size)
  })
  return <primitive object={gizmo} />
}
