import { useFrame } from '@react-three/fiber'
import { useXR } from '@react-three/xr'
import { type ReactNode, useRef } from 'react'
import type { Group } from 'three'
import { useStore } from 'zustand'
import { leadStature } from '../editor/actor-size.ts'
import { PALETTE } from '../panels/palette.ts'
import { Floor } from '../viewport/floor.tsx'
import { standAsStage, useSession, useView } from '../viewport/view.ts'
import type { Layout } from './layout.ts'
import { PLINTH, Plinth } from './plinth.tsx'

/** The plinth under the character and, unless the real room shows through, a dark one with a floor. */
export function Surroundings({ layout }: { layout: Layout }): ReactNode {
  const { stage, follow, comparison } = useView()
  // Compared takes bring a plinth each.
  const isComparing = useStore(comparison.store, ({ pair }) => pair !== null)
  const { extent } = useSession(leadStature)
  const isPassthrough = useXR(({ mode }) => mode === 'immersive-ar')
  const floor = useRef<Group>(null)
  const onStage = useRef<Group>(null)
  const plinth = useRef<Group>(null)

  useFrame(() => {
    floor.current?.position.setY(layout.floorMetres)
    standAsStage(onStage.current, stage)
    plinth.current?.position.fromArray(follow.centre).setY(0)
  })
  return (
    <>
      {!isPassthrough && <color attach="background" args={[PALETTE.floor]} />}
      <group ref={floor}>{!isPassthrough && <Floor radius={8} cell={1} groundOpacity={0} />}</group>
      <group ref={onStage} visible={!isComparing}>
        <Plinth ref={plinth} scale={extent} />
        {/* Its lines belong to the scene, so that a planted foot is seen to stay planted while the stage follows. */}
        <Floor
          radius={PLINTH.radius * extent}
          cell={extent / 8}
          groundOpacity={0}
          centre={follow.centre}
          fadesFrom={0.8}
        />
      </group>
    </>
  )
}
