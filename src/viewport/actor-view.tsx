import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { modelsUsedBy } from '../document/build.ts'
import type { Actor } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import { isWeighing } from '../editor/session.ts'
import { boundToAll } from '../rig/bound-to-all.ts'
import { Character } from './character.ts'
import { HeatLegend } from './heat-legend.tsx'
import { type LoadedFiles, primitivesOf, useLoadedMeshes } from './use-loaded-meshes.ts'
import { bodyKeyOf, outfitsOnStage, useOutfits } from './use-outfits.ts'
import { useTextureBudget } from './use-texture-budget.ts'
import { type Presence, useSession, useView } from './view.ts'
import { WeightView } from './weight-view.ts'

const NOTHING_LOADED: LoadedFiles = new Map()

export function ActorsView({ presence }: { presence: Presence }): ReactNode {
  const actors = useSession(({ document }) => document.actors)
  const loaded = useLoadedMeshes(actors)
  const heldBack = useOutfits(actors, loaded, presence)
  useTextureBudget(loaded, presence)
  return actors.map((actor) => {
    const key = bodyKeyOf(actor)
    return <ActorView key={key} actor={actor} loaded={heldBack.has(key) ? NOTHING_LOADED : loaded} />
  })
}

function ActorView({ actor, loaded }: { actor: Actor; loaded: LoadedFiles }): ReactNode {
  const { name, model, build } = actor
  const receivesShadow = isProp(actor) || actor.isGround
  const { editor, rigging, weighting } = useView()
  const assets = useSession(({ project }) => project.assets)
  const invalidate = useThree((state) => state.invalidate)
  const outfit = useStore(outfitsOnStage, (outfits) => outfits.get(bodyKeyOf(actor)))
  // Another actor's file may come and go.
  const files = useShallow((all: LoadedFiles) => new Map([...all].filter(([id]) => modelsUsedBy(actor).includes(id))))(
    loaded,
  )
  const showsHeat = useStore(weighting.store, (state) => state.showsHeat) && !actor.prop
  const isPaintable = (useSession(({ tool }) => isWeighing(tool)) && !actor.prop) || showsHeat
  const isLead = useSession(({ document }) => document.actors.find(({ prop }) => !prop)?.name === name)
  const built = useMemo(() => assets.modelOf({ model, build }), [assets, model, build])
  const { character, weights } = useMemo(() => {
    const bound = isPaintable ? boundToAll(built) : null
    const character = new Character(bound?.model ?? built, primitivesOf({ model, build }, files), outfit)
    return { character, weights: bound && new WeightView(character, bound.model, bound.slotOfNode) }
  }, [built, model, build, files, outfit, isPaintable])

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
