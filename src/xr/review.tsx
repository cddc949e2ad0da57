import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { isCamera } from '../document/queries.ts'
import { useSession, useView } from '../viewport/view.ts'
import { ComparedTakes } from './compared-takes.tsx'
import type { Layout } from './layout.ts'
import { Viewfinder } from './viewfinder.tsx'

export function Review({ layout }: { layout: Layout }): ReactNode {
  const pair = useStore(useView().comparison.store, (state) => state.pair)
  const hasCamera = useSession(({ document }) => document.actors.some(isCamera))
  return (
    <>
      {hasCamera && !pair && <Viewfinder layout={layout} />}
      {pair && <ComparedTakes pair={pair} layout={layout} />}
    </>
  )
}
