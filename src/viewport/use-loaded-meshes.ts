import { useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import { Mesh } from 'three'
import { type Built, modelsUsedBy, shapeOf } from '../document/build.ts'
import type { Actor, AssetId } from '../document/document.ts'
import { disposeMeshes, type LoadedMeshes, loadMeshes } from './load-meshes.ts'
import type { PrimitivesOf } from './pieces.ts'
import { useSession, useView } from './view.ts'

export type LoadedFiles = ReadonlyMap<AssetId, LoadedMeshes>

/** What the stage has read of each file. Doubles of its actors share it. */
export const meshesOnStage = new Map<AssetId, Promise<LoadedMeshes>>()

/** The meshes of each file that actors draw from, as they arrive. A file is read once, however many use it. */
export function useLoadedMeshes(actors: readonly Actor[]): LoadedFiles {
  const { editor } = useView()
  const assets = useSession(({ project }) => project.assets)
  const renderer = useThree((state) => state.gl)
  const [loaded, setLoaded] = useState<LoadedFiles>(new Map())

  useEffect(() => {
    const users = new Map(actors.toReversed().flatMap((actor) => modelsUsedBy(actor).map((id) => [id, actor.name])))
    for (const [id, meshes] of meshesOnStage) {
      if (users.has(id)) continue
      meshesOnStage.delete(id)
      meshes.then(disposeMeshes, () => {})
      setLoaded((before) => new Map([...before].filter(([other]) => other !== id)))
    }
    for (const [id, name] of users) {
      if (meshesOnStage.has(id)) continue
      const onLoss = (what: string): void =>
        editor.tell('warning', `${name} is drawn without ${what}, which could not be read. An export loses nothing.`)
      const meshes = loadMeshes(assets.bytes(id), assets.model(id), { renderer, onLoss })
      meshesOnStage.set(id, meshes)
      meshes.then(
        (arrived) => meshesOnStage.get(id) === meshes && setLoaded((before) => new Map(before).set(id, arrived)),
        ({ message }: Error) => editor.tell('error', `${name} can be posed and exported, but not drawn: ${message}`),
      )
    }
  }, [editor, assets, actors, renderer])

  useEffect(
    () => () => {
      for (const meshes of meshesOnStage.values()) meshes.then(disposeMeshes, () => {})
      meshesOnStage.clear()
    },
    [],
  )
  return loaded
}

/** What draws each of an actor's nodes, once its files have arrived. */
export function primitivesOf(actor: Built, loaded: LoadedFiles): PrimitivesOf {
  return (at) => {
    const { model, node, picture } = shapeOf(actor, at)
    const own = loaded.get(model)?.[node] ?? []
    if (picture === null) return own
    const pictured = loaded.get(picture)?.flat()[0]
    return pictured instanceof Mesh
      ? own.map((each) => Object.assign(each.clone(false), { material: pictured.material }))
      : []
  }
}
