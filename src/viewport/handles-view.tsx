import { useFrame } from '@react-three/fiber'
import { type ReactNode, useRef } from 'react'
import { type Group, Vector3 } from 'three'
import type { Handle } from '../interaction/handles.ts'
import { HandleView } from './handle-view.ts'
import { useView } from './view.ts'

/** A handle keeps its size in the room, or on the screen, however near or large the scene is. */
const RADIUS_IN_ROOM_METRES = 0.0075
const RADIUS_ON_SCREEN_PIXELS = 8

const position = new Vector3()

export function HandlesView(): ReactNode {
  const { handles, stage } = useView()
  const group = useRef<Group>(null)
  const drawn = useRef<{ handles: readonly Handle[]; views: HandleView[] }>({ handles: [], views: [] })

  useFrame(({ gl, camera, size }) => {
    if (!group.current) return
    if (drawn.current.handles !== handles.all) {
      for (const view of drawn.current.views) view.removeFromParent().dispose()
      drawn.current = { handles: handles.all, views: handles.all.map((handle) => new HandleView(handle)) }
      group.current.add(...drawn.current.views)
    }
    const radiansPerPixel = 2 / (camera.projectionMatrix.elements[5] * size.height)
    for (const view of drawn.current.views) {
      const distance = position.fromArray(view.handle.position).distanceTo(camera.position)
      view.update(
        gl.xr.isPresenting ? RADIUS_IN_ROOM_METRES / stage.scale : RADIUS_ON_SCREEN_PIXELS * radiansPerPixel * distance,
      )
    }
  })
  return <group ref={group} />
}
