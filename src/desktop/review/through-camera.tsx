import { OrbitControls } from '@react-three/drei'
import { invalidate, useFrame } from '@react-three/fiber'
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react'
import { MathUtils } from 'three'
import { shotThrough } from '../../editor/shot.ts'
import { FRAME_ORDER, useView } from '../../viewport/view.ts'
import type { ViewCamera } from '../../viewport/view-camera.ts'
import { useWindowEvent } from '../hooks.ts'
import type { Orbit } from '../mouse/orbit-camera.tsx'
import { CameraDrag } from './camera-drag.ts'
import { frameIn } from './frame.ts'

interface ThroughCameraProps {
  camera: ViewCamera
  orbit: Orbit
  isLocked: boolean
}

/** Shows what the chosen camera sees, and lets the mouse move that camera in place of the view. */
export function ThroughCamera({ camera, orbit, isLocked }: ThroughCameraProps): ReactNode {
  const { editor, cameras, filming } = useView()
  const controls = useRef<Orbit>(null)
  const drag = useMemo(() => new CameraDrag(editor, cameras), [editor, cameras])

  useLayoutEffect(() => {
    const [offset, fov] = [camera.position.clone().sub(orbit.target), camera.fov]
    const leave = (): void => {
      if (orbit.enabled) return
      orbit.enabled = true
      drag.finish()
      camera.position.addVectors(orbit.target, offset)
      Object.assign(camera, { fov }).updateProjectionMatrix()
      orbit.update()
      camera.updateMatrixWorld()
      invalidate()
    }
    orbit.enabled = false
    invalidate()
    // At once, as whatever ended it may go on to frame the view.
    const stop = cameras.store.subscribe(({ isLookingThrough }) => isLookingThrough || leave())
    return () => {
      stop()
      leave()
    }
  }, [camera, orbit, cameras, drag])

  useEffect(() => editor.onFrame(() => drag.endWheel()), [editor, drag])
  useWindowEvent('pointerdown', (event) => drag.notice(event), true)
  useWindowEvent('wheel', (event) => drag.notice(event), true)
  useWindowEvent('keydown', (event) => event.key === 'Escape' && drag.cancel() && event.stopPropagation(), true)

  useFrame(({ size }) => {
    const shot = shotThrough(editor.evaluators, cameras.state.chosen)
    if (!shot || orbit.enabled) return
    const halfSlope = Math.tan(MathUtils.degToRad(shot.fovDegrees / 2))
    const widened = (halfSlope * size.height) / frameIn(size, filming.state).height
    camera.show({ ...shot, fovDegrees: 2 * MathUtils.radToDeg(Math.atan(widened)) })
    drag.standIn.fov = camera.fov
  }, FRAME_ORDER.camera)

  return (
    <OrbitControls
      ref={controls}
      camera={drag.standIn}
      enabled={!isLocked}
      enableDamping={false}
      rotateSpeed={0.4}
      onStart={() => controls.current && drag.start(controls.current.target)}
      onChange={() => drag.move()}
      onEnd={() => drag.end()}
    />
  )
}
