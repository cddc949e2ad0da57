import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import type { Handle } from '../interaction/handle.ts'
import { drawPath } from '../interaction/tools/path-tool.ts'
import { drawCamera } from './draw-camera.ts'
import { drawHandle, isLit } from './draw-handle.ts'
import { drawBones, drawLimits, type RadiusAt } from './draw-skeleton.ts'
import { Overlay } from './overlay.ts'
import { overlayPen } from './overlay-pen.ts'
import { useView } from './view.ts'
import { metresPerPixel } from './view-camera.ts'

/** A handle keeps its size in the room, or on the screen, however near or large the scene is. */
const RADIUS_IN_ROOM_METRES = 0.0075
const RADIUS_ON_SCREEN_PIXELS = 8

export function HandlesView(): ReactNode {
  const view = useView()
  const { company, editor, handles, paths, stage, tools } = view
  const getState = useThree(({ get }) => get)
  const [overlay] = useState(() => new Overlay())
  const [litHandles] = useState<Handle[]>([])
  useEffect(() => () => overlay.dispose(), [overlay])
  useEffect(() => paths.store.subscribe(() => getState().invalidate()), [paths, getState])
  useEffect(() => {
    if (company) company.redraw = () => getState().invalidate()
  }, [company, getState])

  const radiusAt = useMemo(
    (): RadiusAt => (pointInScene) => {
      const { gl, camera, size } = getState()
      if (gl.xr.isPresenting) return RADIUS_IN_ROOM_METRES / stage.scale
      return RADIUS_ON_SCREEN_PIXELS * metresPerPixel(camera, size.height, pointInScene)
    },
    [getState, stage],
  )

  const pen = useMemo(() => overlayPen(overlay, radiusAt), [overlay, radiusAt])

  useFrame(() => {
    for (const actor of handles.actors) {
      drawLimits(overlay, actor, editor.state, radiusAt)
      drawBones(overlay, actor, editor.state, radiusAt)
    }
    drawPath(pen, view)
    // Backwards, so that joints lie under the rig's own controls. What is lit lies over both.
    litHandles.length = 0
    for (let i = handles.all.length - 1; i >= 0; i--) {
      const handle = handles.all[i]
      if (!handle.isShown) continue
      if (handle.kind === 'camera') drawCamera(overlay, view, handle, radiusAt(handle.position))
      if (isLit(handle)) litHandles.push(handle)
      else drawHandle(overlay, handle, radiusAt(handle.position))
    }
    for (const handle of litHandles) drawHandle(overlay, handle, radiusAt(handle.position))
    tools.draw(pen)
    company?.draw(pen)
    overlay.flush()
  })
  return <primitive object={overlay} userData={{ litHandles }} />
}
