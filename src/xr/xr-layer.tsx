import { useThree } from '@react-three/fiber'
import { XR } from '@react-three/xr'
import { type ReactNode, Suspense, useLayoutEffect } from 'react'
import { useStore } from 'zustand'
import { Headset } from './headset.tsx'
import { presence } from './presence.ts'
import { xrStore } from './store.ts'

/** Joins WebXR to the renderer. It is loaded only where there is a headset. */
export function XrLayer(): ReactNode {
  const isInHeadset = useStore(presence, (state) => state.isInHeadset)
  const scene = useThree((state) => state.scene)
  useLayoutEffect(() => {
    // The library's pointers are off, yet it would walk the whole scene for them on every frame.
    scene.intersectChildren = false
    presence.setState({ enter: xrStore.enterXR })
    return xrStore.subscribe(({ session }, before) => {
      if (session !== before.session) presence.setState({ isInHeadset: session !== undefined, isStruggling: false })
    })
  }, [scene])
  return (
    <XR store={xrStore}>
      <Suspense>{isInHeadset && <Headset onStruggling={() => presence.setState({ isStruggling: true })} />}</Suspense>
    </XR>
  )
}
