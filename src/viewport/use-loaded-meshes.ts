import { useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import { Mesh, type Object3D } from 'three'
import { modelsUsedBy } from '../document/build.ts'
import type { Actor, AssetId, Shape } from '../document/document.ts'
import { disposeMeshes, type LoadedMeshes, loadMeshes } from './load-meshes.ts'
import { useSession, useView } from './view.ts'

/** What the stage has read of each file, for doubles of its actors to share. */
export const meshesOnStage = new Map<AssetId, Promise<LoadedMeshes>>()

/** The meshes of each file that an actor draws from, as they arrive. A file is read once, however the actor is rebuilt. */
export function useLoadedMeshes(actor: Actor): ReadonlyMap<AssetId, LoadedMeshes> {
  const { editor } = useView()
  const assets = useSession(({ project }) => project.assets)
  const renderer = useThree((state) => state.gl)
  const [loading] = useState(() => new Map<AssetId, Promise<LoadedMeshes>>())
  const [loaded, setLoaded] = useState<ReadonlyMap<AssetId, LoadedMeshes>>(new Map())

  useEffect(() => {
    for (const id of modelsUsedBy(actor)) {
      if (loading.has(id)) continue
      const onLoss = (what: string): void =>
        editor.tell(
          'warning',
          `${actor.name} is drawn without ${what}, which could not be read. An export loses nothing.`,
        )
      const meshes = loadMeshes(assets.bytes(id), assets.model(id), { renderer, onLoss })
      loading.set(id, meshes)
      meshesOnStage.set(id, meshes)
      meshes.then(
        (arrived) => setLoaded((before) => new Map(before).set(id, arrived)),
        ({ message }: Error) =>
          editor.tell('error', `${actor.name} can be posed and exported, but not drawn: ${message}`),
      )
    }
  }, [editor, assets, actor, loading, renderer])

  useEffect(
    () => () => {
      for (const [id, meshes] of loading) {
        meshes.then(disposeMeshes, () => {})
        if (meshesOnStage.get(id) === meshes) meshesOnStage.delete(id)
      }
      loading.clear()
    },
    [loading],
  )
  return loaded
}

/** What draws a shape, once its files have arrived. */
export function primitivesOf(
  { model, node, picture }: Shape,
  loaded: ReadonlyMap<AssetId, LoadedMeshes>,
): readonly Object3D[] {
  const own = loaded.get(model)?.[node] ?? []
  if (picture === null) return own
  const pictured = loaded.get(picture)?.flat()[0]
  return pictured instanceof Mesh
    ? own.map((each) => Object.assign(each.clone(false), { material: pictured.material }))
    : []
}
