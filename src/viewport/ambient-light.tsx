import { useThree } from '@react-three/fiber'
import { type ReactNode, useLayoutEffect } from 'react'
import {
  Color,
  CubeCamera,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Scene,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from 'three'

const SOFT_BOXES = [
  { position: [0, 4, 3], width: 5, intensity: 2.2, colour: '#fff3e4' },
  { position: [-5, 1, 2], width: 4, intensity: 1.2, colour: '#dfe8ff' },
  { position: [3, 2, -5], width: 4, intensity: 4, colour: '#bcccff' },
]

/** Soft light from all round, which also gives metals something to reflect. */
export function AmbientLight(): ReactNode {
  const getState = useThree(({ get }) => get)
  useLayoutEffect(() => {
    const { gl, scene, invalidate } = getState()
    const target = new WebGLCubeRenderTarget(64, { type: HalfFloatType })
    const draw = (): void => {
      drawSoftBoxes(gl, target)
      invalidate()
    }
    Object.assign(scene, { environment: target.texture, environmentIntensity: 1.1 })
    draw()
    // It exists only on the GPU, so it is lost with the context.
    gl.domElement.addEventListener('webglcontextrestored', draw)
    return () => {
      gl.domElement.removeEventListener('webglcontextrestored', draw)
      target.dispose()
    }
  }, [getState])
  return null
}

function drawSoftBoxes(renderer: WebGLRenderer, target: WebGLCubeRenderTarget): void {
  const room = Object.assign(new Scene(), { background: new Color('#50535e') })
  const boxes = SOFT_BOXES.map(({ position, width, intensity, colour }) => {
    const material = new MeshBasicMaterial({ color: new Color(colour).multiplyScalar(intensity) })
    const box = new Mesh(new PlaneGeometry(width, width), material)
    box.position.fromArray(position)
    box.lookAt(0, 0, 0)
    return box
  })
  new CubeCamera(0.1, 100, target).update(renderer, room.add(...boxes))
  for (const { geometry, material } of boxes) for (const each of [geometry, material]) each.dispose()
}
