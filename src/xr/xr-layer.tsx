import { XR } from '@react-three/xr'
import { type ReactNode, Suspense, useLayoutEffect } from 'react'
import { useStore } from 'zustand'
import { Headset } from './headset.tsx'
import { presence } from './presence.ts'
import { xrStore } from './store.ts'

/** Joins WebXR to the renderer. It is loaded only where there is a headset. */
export function XrLayer(): ReactNode {
  const isInHeadset = useStore(presence, (state) => state.isInHeadset)
  useLayoutEffect(() => {
    presence.setState({ enter: xrStore.enterXR })
    return xrStore.subscribe(({ session }, before) => {
      if (session !== before.session) presence.setState({ isInHeadset: session !== undefined })
    })
  }, [])
  return (
    <XR store={xrStore}>
      <Suspense>{isInHeadset && <Headset onStruggling={() => presence.setState({ isStruggling: true })} />}</Suspense>
    </XR>
  )
}
