import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { shapeOf } from '../document/build.ts'
import type { Actor } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import { isWeighing } from '../editor/session.ts'
import { boundToAll } from '../rig/bound-to-all.ts'
import { Character } from './character.ts'
import { HeatLegend } from './heat-legend.tsx'
import { primitivesOf, useLoadedMeshes } from './use-loaded-meshes.ts'
import { useSession, useView } from './view.ts'
import { WeightView } from './weight-view.ts'

export function ActorView({ actor }: { actor: Actor }): ReactNode {
  const { name, model, build } = actor
  const receivesShadow = isProp(actor) || actor.isGround
  const { editor, rigging, weighting } = useView()
  const assets = useSession(({ project }) => project.assets)
  const invalidate = useThree((state) => state.invalidate)
  const loaded = useLoadedMeshes(actor)
  const showsHeat = useStore(weighting.store, (state) => state.showsHeat) && !actor.prop
  const isPaintable = (useSession(({ tool }) => isWeighing(tool)) && !actor.prop) || showsHeat
  const isLead = useSession(({ document }) => document.actors.find(({ prop }) => !prop)?.name === name)
  const built = useMemo(() => assets.modelOf({ model, build }), [assets, model, build])
  const { character, weights } = useMemo(() => {
    const bound = isPaintable ? boundToAll(built) : null
    const character = new Character(bound?.model ?? built, (node) =>
      primitivesOf(shapeOf({ model, build }, node), loaded),
    )
    return { character, weights: bound && new WeightView(character, bound.model, bound.slotOfNode) }
  }, [built, model, build, loaded, isPaintable])

  const show = (): void => {
    // The document may have moved on a frame before React has, and this actor be gone or rebuilt.
    for (const { actor: posed, controls, pose } of editor.evaluators) {
      if (posed.name !== name || posed.model !== model || posed.build !== build) continue
      character.show(pose)
      character.showMorphs(editor.state.mode === 'rest' ? null : controls.morphs)
      if (!weights) continue
      const { joint, live } = weighting
      if (showsHeat && (joint?.actor ?? rigging.actor.name) === name)
        weights.showHeat(joint?.node ?? null, posed.rig.isFlat)
      else weights.hideHeat()
      weights.showStroke(live?.actor === name ? live.stroke : null)
    }
  }

  useLayoutEffect(() => () => character.dispose(), [character])
  useLayoutEffect(() => {
    for (const { mesh } of character.drawn) mesh.receiveShadow = receivesShadow
    show()
    invalidate()
  })
  useEffect(() => weighting.store.subscribe(() => invalidate()), [weighting, invalidate])
  useFrame(show)
  return (
    <>
      <primitive object={character.group} />
      {showsHeat && isLead && <HeatLegend />}
    </>
  )
}
