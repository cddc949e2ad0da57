import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useState } from 'react'
import type { Actor } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import type { Character } from './character.ts'
import { disposeCharacter, loadCharacter } from './load-character.ts'
import { useSession, useView } from './view.ts'

export function ActorView({ actor }: { actor: Actor }): ReactNode {
  const { name, model } = actor
  const receivesShadow = isProp(actor) || actor.isGround
  const { editor } = useView()
  const assets = useSession(({ project }) => project.assets)
  const invalidate = useThree((state) => state.invalidate)
  const [character, setCharacter] = useState<Character | null>(null)

  useEffect(() => {
    let isWanted = true
    const loading = loadCharacter(assets.bytes(model), assets.model(model))
    loading.then(
      (loaded) => {
        if (isWanted) setCharacter(loaded)
        invalidate()
      },
      (error: Error) => editor.tell('error', `${name} can be posed and exported, but not drawn: ${error.message}`),
    )
    return () => {
      isWanted = false
      loading.then(disposeCharacter, () => {})
    }
  }, [editor, assets, model, name, invalidate])

  useEffect(() => {
    for (const mesh of character?.meshes ?? []) mesh.receiveShadow = receivesShadow
    invalidate()
  }, [character, receivesShadow, invalidate])

  useFrame(() => {
    // The document may have moved on a frame before React has, and this actor be gone.
    for (const each of editor.evaluators)
      if (each.actor.name === name && each.actor.model === model) character?.show(each.pose)
  })
  return character && <primitive object={character.group} />
}
