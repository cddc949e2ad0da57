// Front, side and top views, looking through a camera and comparing are loaded when one is first asked for.

import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import type { ViewCamera } from '../../viewport/view-camera.ts'
import { desk } from '../desk.ts'
import { useFetched } from '../hooks.ts'

function useWhileReviewing<Code>(load: () => Promise<Code>): Code | null {
  const { cameras, comparison } = useView()
  const hasAxis = useStore(desk, ({ axis }) => axis !== null)
  const isLookingThrough = useStore(cameras.store, (state) => state.isLookingThrough)
  const isComparing = useStore(comparison.store, ({ pair }) => pair !== null)
  return useFetched(load, hasAxis || isLookingThrough || isComparing, 'That view', () => {
    desk.setState({ axis: null })
    cameras.lookThrough(false)
    comparison.stop()
  })
}

export function ReviewInCanvas({ camera }: { camera: ViewCamera }): ReactNode {
  const code = useWhileReviewing(() => import('./review-views.tsx'))
  return code && <code.ReviewViews camera={camera} />
}

export function ReviewOverCanvas(): ReactNode {
  const code = useWhileReviewing(() => import('./review-overlay.tsx'))
  return code && <code.ReviewOverlay />
}
