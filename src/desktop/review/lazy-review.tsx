// Front, side and top views, looking through a camera and comparing are loaded when one is first asked for.
import { lazy, type ReactNode, Suspense } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import type { ViewCamera } from '../../viewport/view-camera.ts'
import { desk } from '../desk.ts'

const Views = lazy(async () => ({ default: (await import('./review-views.tsx')).ReviewViews }))
const Overlay = lazy(async () => ({ default: (await import('./review-overlay.tsx')).ReviewOverlay }))

function useIsReviewing(): boolean {
  const { cameras, comparison } = useView()
  const hasAxis = useStore(desk, ({ axis }) => axis !== null)
  const isLookingThrough = useStore(cameras.store, (state) => state.isLookingThrough)
  return useStore(comparison.store, ({ pair }) => pair !== null) || hasAxis || isLookingThrough
}

export function ReviewInCanvas({ camera }: { camera: ViewCamera }): ReactNode {
  return <Suspense>{useIsReviewing() && <Views camera={camera} />}</Suspense>
}

export function ReviewOverCanvas(): ReactNode {
  return <Suspense>{useIsReviewing() && <Overlay />}</Suspense>
}
