import { invalidate } from '@react-three/fiber'
import { useEffect, useEffectEvent, useState } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import type { Session } from '../editor/session.ts'
import { Cast } from './cast.ts'
import { outfitsOnStage } from './use-outfits.ts'
import { useSession, useView } from './view.ts'

const bodiesOf = ({ document }: Session): unknown[] =>
  document.actors.flatMap(({ name, model, build, isGround }) => [name, model, build, isGround])

/** Something made from a cast of the stage's actors, once their meshes have arrived. */
export function useDoubles<Made extends { dispose(): void }>(make: (cast: Cast) => Made): Made | null {
  const { editor } = useView()
  const bodies = useSession(useShallow(bodiesOf))
  const outfits = useStore(outfitsOnStage)
  const [made, setMade] = useState<Made | null>(null)
  const makeLatest = useEffectEvent(make)
  // biome-ignore lint/correctness/useExhaustiveDependencies: a lens or a rig may change with no need for new meshes.
  useEffect(() => {
    const { document, project } = editor.state
    let isWanted = true
    const making = Cast.of(document.actors, project.assets, outfits).then(makeLatest)
    void making.then((arrived) => isWanted && setMade(arrived))
    return () => {
      isWanted = false
      setMade(null)
      void making.then((arrived) => arrived.dispose())
    }
  }, [editor, bodies, outfits])
  useEffect(() => invalidate())
  return made
}
