import { invalidate, useFrame } from '@react-three/fiber'
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react'
import { Vector3 } from 'three'
import { GroundLine } from '../../viewport/ground-line.ts'
import type { ViewCamera } from '../../viewport/view-camera.ts'
import { type Axis, desk } from '../desk.ts'
import type { Orbit } from '../mouse/orbit-camera.tsx'

/** Characters face +Z. From above, a hair's lean keeps that down the screen. */
const TOWARD_CAMERA: Record<Axis, Vector3> = {
  front: new Vector3(0, 0, 1),
  side: new Vector3(1, 0, 0),
  top: new Vector3(0, 1, 1e-5),
}
const LEAST_ORBIT_RADIANS = 1e-3

const offset = new Vector3()

/** Looks along an axis with no perspective. Panning and zooming keep to that, and orbiting ends it. */
export function AxisView({ camera, orbit, axis }: { camera: ViewCamera; orbit: Orbit; axis: Axis }): ReactNode {
  const [ground] = useState(() => new GroundLine())

  useLayoutEffect(() => {
    const offsetNow = (): Vector3 => offset.subVectors(camera.position, orbit.target)
    const isOnAxis = (): boolean => offsetNow().angleTo(TOWARD_CAMERA[axis]) < LEAST_ORBIT_RADIANS
    const lookFrom = (towardCamera: Vector3, isFlat: boolean): void => {
      const distance = offsetNow().length()
      camera.position.copy(towardCamera).setLength(distance).add(orbit.target)
      camera.flattenAt(isFlat ? distance : undefined)
      orbit.update()
      camera.updateMatrixWorld()
      invalidate()
    }
    const follow = (): void => (isOnAxis() ? camera.flattenAt(offsetNow().length()) : desk.setState({ axis: null }))
    const before = offsetNow().clone()
    lookFrom(TOWARD_CAMERA[axis], true)
    orbit.addEventListener('change', follow)
    return () => {
      orbit.removeEventListener('change', follow)
      lookFrom(isOnAxis() ? before : offsetNow().clone(), false)
    }
  }, [camera, orbit, axis])

  useEffect(() => () => ground.dispose(), [ground])
  useFrame(() => ground.follow(camera))
  return <primitive object={ground} />
}
