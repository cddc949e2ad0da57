import { XRHandModel } from '@react-three/xr'
import type { ReactNode } from 'react'
import { Mesh, MeshLambertMaterial, type Object3D } from 'three'
import { PALETTE } from '../panels/palette.ts'
import { RENDER_ORDER } from './over-stage.tsx'
import { useIsDrawn } from './use-is-drawn.ts'

/** A hand is as big as a third of the puppet, so the puppet must show through it. */
const material = new MeshLambertMaterial({ color: PALETTE.accent, transparent: true, opacity: 0.35 })

function makeGhostly(model: Object3D | null): void {
  model?.traverse((part) => {
    // After the panels, which it would otherwise cut a hole in.
    if (part instanceof Mesh) Object.assign(part, { material, renderOrder: RENDER_ORDER.hand })
  })
}

export function GhostHand(): ReactNode {
  return useIsDrawn() && <XRHandModel ref={makeGhostly} />
}
