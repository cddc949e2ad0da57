import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useLayoutEffect, useMemo } from 'react'
import { shapeOf } from '../document/build.ts'
import type { Actor } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import { Character } from './character.ts'
import { useLoadedMeshes } from './use-loaded-meshes.ts'
import { useSession, useView } from './view.ts'

export function ActorView({ actor }: { actor: Actor }): ReactNode {
  const { name, model, build } = actor
  const receivesShadow = isProp(actor) || actor.isGround
  const { editor } = useView()
  const assets = useSession(({ project }) => project.assets)
  const invalidate = useThree((state) => state.invalidate)
  const loaded = useLoadedMeshes(actor)
  const character = useMemo(
    () =>
      new Character(assets.modelOf({ model, build }), (node) => {
        const shape = shapeOf({ model, build }, node)
        return loaded.get(shape.model)?.[shape.node] ?? []
      }),
    [assets, model, build, loaded],
  )

  const show = (): void => {
    // The document may have moved on a frame before React has, and this actor be gone or rebuilt.
    for (const { actor: posed, part, pose } of editor.evaluators) {
      if (posed.name !== name || posed.model !== model || posed.build !== build) continue
      character.show(pose)
      character.showMorphs(editor.state.mode === 'rest' ? null : part, editor.transport.time)
    }
  }

  useLayoutEffect(() => () => character.dispose(), [character])
  useLayoutEffect(() => {
    for (const { mesh } of character.drawn) mesh.receiveShadow = receivesShadow
    show()
    invalidate()
  })
  useFrame(show)
  return <primitive object={character.group} />
}
