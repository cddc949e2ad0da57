import { useThree } from '@react-three/fiber'
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import { createStore, useStore } from 'zustand'
import type { Actor } from '../document/document.ts'
import { ACTORS_BUDGET, allowancesOf, costOf } from './budget.ts'
import type { Outfit } from './light/outfit.ts'
import type { Order } from './light/wardrobe.ts'
import { lookKeyOf, piecesOf } from './pieces.ts'
import { type LoadedFiles, primitivesOf } from './use-loaded-meshes.ts'
import { type Presence, useSession, useView } from './view.ts'

export type Outfits = ReadonlyMap<string, Outfit>

export const bodyKeyOf = ({ name, model }: Actor): string => `${name} ${model}`

/** By `bodyKeyOf`, for the actors that a headset cannot draw whole. */
export const outfitsOnStage = createStore<Outfits>(() => new Map())

/** An actor that is this many times over the whole budget would stall a headset even for a moment. */
const STALLING = 3

/** Keeps the actors within a headset's budget. Gives those that must not be drawn until their outfits are made. */
export function useOutfits(actors: readonly Actor[], loaded: LoadedFiles, presence: Presence): ReadonlySet<string> {
  const { editor } = useView()
  const renderer = useThree(({ gl }) => gl)
  const orders = useOrders(actors, loaded, presence)
  const outfits = useStore(outfitsOnStage)
  const hasOrdered = useRef(false)
  const [hasFailed, setHasFailed] = useState(false)

  const fill = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    hasOrdered.current ||= orders.length > 0
    if (!hasOrdered.current) return
    try {
      const { fillOrders } = await import('./light/wardrobe.ts')
      const news = await fillOrders(orders, renderer, signal, (made) => outfitsOnStage.setState(made, true))
      if (news) editor.tell(news.tone, news.text)
    } catch (error) {
      if (signal.aborted) return
      setHasFailed(true)
      editor.tell('warning', `Heavy models are drawn whole, and frames may drop. ${(error as Error).message}`)
    }
  })
  const wanted = orders.map(({ body, key }) => body + key).join()
  // biome-ignore lint/correctness/useExhaustiveDependencies: most edits make new orders for the same outfits.
  useEffect(() => {
    const work = new AbortController()
    void fill(work.signal)
    return () => work.abort()
  }, [wanted])

  const stalls = ({ pieces }: Order): boolean => {
    const { triangles, morphBytes } = costOf(pieces)
    return Math.max(triangles / ACTORS_BUDGET.triangles, morphBytes / ACTORS_BUDGET.morphBytes) > STALLING
  }
  return new Set(
    orders.filter((order) => !hasFailed && !outfits.has(order.body) && stalls(order)).map(({ body }) => body),
  )
}

/** None outside a headset. */
function useOrders(actors: readonly Actor[], loaded: LoadedFiles, presence: Presence): Order[] {
  const assets = useSession(({ project }) => project.assets)
  const isInHeadset = useStore(presence, (state) => state.isInHeadset)
  const copies = useStore(useView().comparison.store, ({ pair }) => pair?.length ?? 1)
  const pieces = useMemo(
    () => (isInHeadset ? actors.map((actor) => piecesOf(assets.modelOf(actor), primitivesOf(actor, loaded))) : []),
    [isInHeadset, actors, assets, loaded],
  )
  // Only where it would change something, as a headset that is dropping frames has no time for a render.
  const hasTrianglesToSpare = costOf(pieces.flat()).triangles > ACTORS_BUDGET.triangles / 2
  const stepsDown = useStore(presence, ({ isStruggling }) => isStruggling && hasTrianglesToSpare)
  const budget = {
    calls: ACTORS_BUDGET.calls / copies,
    triangles: ACTORS_BUDGET.triangles / copies / (stepsDown ? 2 : 1),
    morphBytes: ACTORS_BUDGET.morphBytes / copies,
  }
  return allowancesOf(pieces, budget).flatMap((allowance, at) => {
    if (!allowance) return []
    const { calls, triangles } = allowance
    const key = `${pieces[at].map(lookKeyOf).sort()} ${Math.floor(calls)} ${triangles.toPrecision(2)}`
    return { body: bodyKeyOf(actors[at]), name: actors[at].name, key, pieces: pieces[at], allowance }
  })
}
