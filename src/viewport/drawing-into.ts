import type { WebGLRenderer, WebGLRenderTarget } from 'three'

/** It leaves the renderer as it was, even in the middle of a headset's frame. */
export function drawingInto(target: WebGLRenderTarget, renderer: WebGLRenderer, draw: () => void): void {
  const [before, wasXrEnabled] = [renderer.getRenderTarget(), renderer.xr.enabled]
  renderer.xr.enabled = false
  renderer.setRenderTarget(target)
  try {
    draw()
  } finally {
    renderer.xr.enabled = wasXrEnabled
    renderer.setRenderTarget(before)
  }
}
