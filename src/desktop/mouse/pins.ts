// Page elements that follow points of the scene.
import { invalidate } from '@react-three/fiber'
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { type Camera, Vector3 } from 'three'
import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'

export interface ScreenPin {
  pointInScene: Readonly<Vec3>
  /** The element stands clear of the point on this side: a unit vector on screen, with y down. */
  side: [x: number, y: number]
  gapPixels: number
}

type Locate = (camera: Camera, viewport: Viewport) => ScreenPin | null

/** In pixels. */
export interface Viewport {
  width: number
  height: number
}

const EDGE_PIXELS = 6
/** The top of the viewport belongs to the messages and the modes, and its left to the tools. */
const [TOP_PIXELS, LEFT_PIXELS] = [50, 52]
const pinned = new Map<RefObject<HTMLElement | null>, Locate>()
const pointInClip = new Vector3()

/** Gives the ref for an element that is to be kept where `locate` says, and hidden where it says nothing. */
export function usePin(locate: Locate): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null)
  const locateLatest = useEffectEvent(locate)
  useEffect(() => {
    pinned.set(element, (camera, viewport) => locateLatest(camera, viewport))
    return () => void pinned.delete(element)
  }, [])
  useEffect(() => invalidate())
  return element
}

export function placePins(camera: Camera, viewport: Viewport): void {
  camera.updateMatrixWorld()
  for (const [{ current: element }, locate] of pinned) {
    if (!element) continue
    const pin = locate(camera, viewport)
    const { x, y, z } = pin ? pointInClip.fromArray(pin.pointInScene).project(camera) : pointInClip
    const isInView = pin !== null && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1
    element.style.visibility = isInView ? 'visible' : 'hidden'
    if (!isInView) continue
    const cornerAlong = (share: number, side: number, size: number, room: number): number =>
      Math.round(
        clamp(share * room + side * (pin.gapPixels + size / 2) - size / 2, EDGE_PIXELS, room - size - EDGE_PIXELS),
      )
    const left = cornerAlong((x + 1) / 2, pin.side[0], element.offsetWidth, viewport.width)
    const top = cornerAlong((1 - y) / 2, pin.side[1], element.offsetHeight, viewport.height)
    element.style.translate = `${Math.max(left, LEFT_PIXELS)}px ${Math.max(top, TOP_PIXELS)}px`
  }
}

export function hidePins(): void {
  for (const { current: element } of pinned.keys()) element?.style.removeProperty('visibility')
}
