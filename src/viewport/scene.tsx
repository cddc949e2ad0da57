import { useFrame, useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Group } from 'three'
import { useStore } from 'zustand'
import { leadStature } from '../editor/actor-size.ts'
import { ActorsView } from './actor-view.tsx'
import { AmbientLight } from './ambient-light.tsx'
import { CountInTicks } from './count-in-ticks.ts'
import { HandlesView } from './handles-view.tsx'
import { KeyLight } from './lights.tsx'
import { OnionView } from './onion-view.tsx'
import { useContextLoss } from './use-context-loss.ts'
import { useFilming } from './use-filming.ts'
import { FRAME_ORDER, type Presence, standAsStage, useSession, useView } from './view.ts'

/** Runs the editor's frame and draws it. */
export function Scene({ presence }: { presence: Presence }): ReactNode {
  const { editor, handles, stage, follow, capture, comparison } = useView()
  const { extent } = useSession(leadStature)
  const invalidate = useThree((state) => state.invalidate)
  const group = useRef<Group>(null)
  const lastSeconds = useRef(0)

  const isComparing = useStore(comparison.store, ({ pair }) => pair !== null)
  useFilming()
  useContextLoss()

  // Outside a headset, a frame is drawn only when something may have changed.
  useEffect(() => editor.session.subscribe(() => invalidate()), [editor, invalidate])
  useEffect(() => follow.store.subscribe(() => invalidate()), [follow, invalidate])
  useEffect(() => editor.aids.store.subscribe(() => invalidate()), [editor, invalidate])

  useFrame((_state, _delta, frame?: XRFrame) => {
    const seconds = (frame?.predictedDisplayTime ?? performance.now()) / 1000
    editor.tick(seconds)
    follow.step(Math.max(seconds - lastSeconds.current, 0), extent, capture.isOn)
    lastSeconds.current = seconds
    handles.update()
    standAsStage(group.current, stage)
    if (editor.transport.needsFrames || editor.state.preview?.stillSeconds === null || editor.grabs.all.length > 0)
      invalidate()
  }, FRAME_ORDER.tick)

  return (
    <>
      <AmbientLight />
      <CountInTicks />
      <group ref={group}>
        <KeyLight extent={extent} presence={presence} />
        <group visible={!isComparing}>
          <ActorsView presence={presence} />
          <OnionView />
          <HandlesView />
        </group>
      </group>
    </>
  )
}
