import { Canvas } from '@react-three/fiber'
import { type ReactNode, Suspense, useState } from 'react'
import { NeutralToneMapping } from 'three'
import { useStore } from 'zustand'
import { Desktop } from '../desktop/desktop.tsx'
import { MouseControls } from '../desktop/mouse-controls.tsx'
import { Scene } from '../viewport/scene.tsx'
import { type View, ViewContext } from '../viewport/view.ts'
import { ViewCamera } from '../viewport/view-camera.ts'
import { EnterVr } from '../xr/enter-vr.tsx'
import { presence } from '../xr/presence.ts'
import type { Shown } from './console.ts'

const loadXrLayer = async () => (await import('../xr/xr-layer.tsx')).XrLayer

/** The scene is the same in both places. Only what surrounds it, and what moves it, differs. */
export function App({ view, onShown }: { view: View; onShown(shown: Shown): void }): ReactNode {
  const Layer = useStore(presence, (state) => state.Layer)
  const isInHeadset = useStore(presence, (state) => state.isInHeadset)
  const [camera] = useState(() => new ViewCamera(35, 1, 0.02, 500))
  const canvas = (
    <Canvas
      frameloop="demand"
      shadows="percentage"
      gl={{ antialias: true, toneMapping: NeutralToneMapping }}
      camera={camera}
      fallback="This browser cannot draw 3D scenes: WebGL 2 is missing or switched off."
      onCreated={({ gl, get }) => onShown({ view, canvas: gl.domElement, camera: () => get().camera })}
    >
      <Scene presence={presence} />
      {Layer && <Layer />}
      <Suspense>{!isInHeadset && <MouseControls />}</Suspense>
    </Canvas>
  )
  return (
    <ViewContext value={view}>
      <Desktop isInHeadset={isInHeadset} viewport={canvas} headsetButtons={<EnterVr prepare={loadXrLayer} />} />
    </ViewContext>
  )
}
