import { XRControllerModel } from '@react-three/xr'
import type { ReactNode } from 'react'
import { Mesh, type Object3D } from 'three'
import { RENDER_ORDER } from './over-stage.tsx'
import { useIsDrawn } from './use-is-drawn.ts'

function drawAfterPanels(model: Object3D | null): void {
  model?.traverse((part) => {
    if (!(part instanceof Mesh)) return
    part.renderOrder = RENDER_ORDER.hand
    // It stays solid, but three draws all that is opaque first, whatever its order.
    Object.assign(part.material, { transparent: true, forceSinglePass: true })
  })
}

export function Controller(): ReactNode {
  return useIsDrawn() && <XRControllerModel ref={drawAfterPanels} />
}
