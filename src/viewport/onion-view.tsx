import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { useStore } from 'zustand'
import type { Model } from '../rig/model.ts'
import { statureOf } from '../rig/stature.ts'
import { Ghosts } from './ghosts.ts'
import { useSession, useView } from './view.ts'

export function OnionView(): ReactNode {
  const { onionSkins } = useView()
  const invalidate = useThree((state) => state.invalidate)
  const isOn = useStore(onionSkins.store, (state) => state.isOn)
  const model = useSession(({ document: { actors }, selection, project }) =>
    project.assets.modelOf(actors.find(({ name }) => name === selection?.actor) ?? actors[0]),
  )
  useEffect(() => onionSkins.store.subscribe(() => invalidate()), [onionSkins, invalidate])
  return isOn && <GhostsView model={model} />
}

function GhostsView({ model }: { model: Model }): ReactNode {
  const { onionSkins } = useView()
  const ghosts = useMemo(() => new Ghosts(model), [model])
  const drawn = useRef<{ ghosts: Ghosts; skins: unknown }>(null)
  useEffect(() => () => ghosts.dispose(), [ghosts])
  useFrame(() => {
    const { actor, skins = [] } = onionSkins.shown ?? {}
    // The document may have moved on a frame before React has.
    ghosts.visible = skins[0]?.pose.skeleton === model.skeleton
    if (!actor || !ghosts.visible || (drawn.current?.ghosts === ghosts && drawn.current.skins === skins)) return
    drawn.current = { ghosts, skins }
    ghosts.show(skins, 2 * onionSkins.store.getState().count, statureOf(model, actor.fileToScene).height)
  })
  return <primitive object={ghosts} />
}
